// The MiniSearch side of bench/search: reads one job on stdin, prints rankings and timings.
import { json } from 'node:stream/consumers'
import MiniSearch from 'minisearch'

/** @typedef {{ id: number, name: string, description: string, parameters: string }} Tool */

const { documents, queries, limit } = /** @type {{ documents: Tool[], queries: string[], limit: number }} */ (
  await json(process.stdin)
)

const started = performance.now()
const index = new MiniSearch({
  fields: ['name', 'description', 'parameters'],
  searchOptions: { boost: { name: 2, parameters: 0.5 } },
})
index.addAll(documents)
const indexed = performance.now()
const rankings = queries.map((query) =>
  index
    .search(query)
    .slice(0, limit)
    .map((hit) => hit.id),
)
const searchMs = performance.now() - indexed
process.stdout.write(JSON.stringify({ rankings, indexMs: indexed - started, searchMs }))
