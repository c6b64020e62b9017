// Commands that change a row of the running host.
export function loaderCommands(ctx) {
  const loader = ctx.get('loader')

  function entryOf(row) {
    const entry = [...loader.entries()].find((entry) => entry.options.id === row)
    if (!entry) throw new Error(`no row ${row}`)
    return entry
  }

  return {
    async setEnabled({ row, enabled }) {
      const entry = entryOf(row)
      const before = entry.fiber
      await entry.update({ disabled: !enabled })
      // A row that fails reports it on stderr, as at boot.
      await Promise.allSettled([before?.await(), entry.fiber?.await()])
    },

    setConfig: ({ row, config }) => ctx.get('configEditor').edit(entryOf(row), () => config),
  }
}
