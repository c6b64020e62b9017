// The host supplies this package at run time. These are the parts that the bridge calls.
declare module '@deepseek-ai/schemastery' {
  interface Schema {
    default(value: unknown): Schema
    volatile(): Schema
  }
  const z: { any(): Schema }
  export default z
}
