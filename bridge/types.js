// The shapes that the bridge uses: the host's as far as we touch them, and the sidecar's from docs/protocol.md.

/** @import { PlannedAgent } from './agent/agent.js' */

/**
 * What one load of the row shares among its agents.
 * @typedef {object} Plugin
 * @property {Context} ctx
 * @property {{ get: () => unknown }} config the row's settings as they are saved, even if the sidecar refused them
 * @property {Host} host
 * @property {import('./hosts/registry.js').Registry} registry
 * @property {import('./sidecar/sidecar.js').Sidecar} sidecar
 * @property {import('./sidecar/catalogs.js').Catalogs} catalogs
 * @property {import('./store.js').Store} store
 * @property {Map<Session, PlannedAgent>} agents
 * @property {Set<() => void>} settingsListeners are called once the sidecar has new settings
 * @property {(line: string) => void} log
 */

/**
 * The adapter for one kind of host.
 * @typedef {object} Host
 * @property {boolean} fixesTools is only passed on to the sidecar
 * @property {HostTools} tools
 * @property {(agent: PlannedAgent, context: StepContext, next: () => Promise<Assembly>) => Promise<Assembly>} prepareRequest
 * @property {(agent: PlannedAgent) => void} toolsChanged
 * @property {(agent: PlannedAgent) => void} replan follows a change of something that the plan rests on
 * @property {(agent: PlannedAgent, hearing: Promise<unknown>) => Promise<unknown>} heard follows a text that may name tools
 * @property {(agent: PlannedAgent, event: SessionEvent) => void} observe
 *
 * @typedef {object} HostTools
 * @property {(scope?: object) => Definition[]} list the tools that a scope sees now
 * @property {(scope?: object) => Iterable<string>} registeredNames those that are registered for it, seen or not
 * @property {(agent: Agent) => { tools: Definition[], codeMode: boolean, unlisted: boolean }} read an agent's catalog, with our mask off
 * @property {(outer: Execution, call: Call, route: Route) => Promise<ToolResult>} executeInside runs a call through the host's whole pipeline
 *
 * @typedef {object} FixedToolsDetails
 * @property {boolean} changeSilently whether an agent's tools can change without a `tools/change` event
 * @property {(agent: PlannedAgent, context: StepContext) => Promise<void>} askConditions
 * @property {(agent: Agent, context: StepContext) => string[]} collectedNames
 * @typedef {HostTools & FixedToolsDetails} FixedTools
 */

/**
 * A Cordis context. Its services differ between hosts, so they are untyped here and used by feature.
 * @typedef {Record<string, any>} Context
 * @typedef {{ name: string, description: string, parameters: object }} Definition
 * @typedef {{ type: string, seq: number, data: any, surfaceOp?: any, sourceEventSeqs?: number[] }} SessionEvent
 * @typedef {object} Session
 * @property {string} id
 * @property {{ origin?: string, cwd?: string, parentSession?: string }} header
 * @property {number} [inheritedEventCount]
 * @property {() => { tools?: Definition[] } | undefined} requestHeader
 * @property {() => { role: string, content: unknown }[]} deriveMessages
 * @property {(type: string, data: object, intent: object) => void} append
 * @typedef {{ code: string, message: string }} Failure
 * @typedef {{ kind: string, messages: object[], startsRequestSeries?: boolean }} PreStep
 * @typedef {{ provider?: string, model?: string }} Route
 * @typedef {object} Agent
 * @property {Context} ctx
 * @property {Session} session
 * @property {string} status
 * @property {Route} options
 * @property {{ current: () => Route | undefined }} [model]
 * @property {(message: object) => void} followup
 * @property {(job: () => Promise<unknown>) => Promise<unknown>} runMaintenance
 * @typedef {(step: { agent: Agent, modelSelection: Route, signal: AbortSignal }) => boolean | Promise<boolean>} Condition
 * @typedef {{ view: (agent?: Agent) => Map<string, Definition> }} ToolSet
 * @typedef {{ declarations: Definition[] }} ToolStep
 * @typedef {{ name: string, text: string, interpolate?: boolean, retire?: boolean }} Section
 * @typedef {{ sections: Section[], tools?: Definition[], variables: Record<string, string | undefined> }} Assembly
 * @typedef {object} AssemblyContext
 * @property {Agent} [agent]
 * @property {object} [scope]
 * @property {AbortSignal} [signal]
 * @property {Route} [modelSelection]
 * @property {ToolSet} [toolSet]
 * @property {ToolStep} [toolStep]
 * @typedef {AssemblyContext & { signal: AbortSignal }} StepContext
 * @typedef {{ name: string, arguments: object }} Call
 * @typedef {object} Execution
 * @property {string} name
 * @property {string} callId
 * @property {string} rootCallId
 * @property {symbol} token
 * @property {symbol} [parent]
 * @property {Agent} [agent]
 * @property {AbortSignal} signal
 * @property {(context: unknown) => void} deferContext
 * @property {() => void} concludeTurn
 * @typedef {object} ToolResult
 * @property {boolean} isError
 * @property {unknown[]} content
 * @property {{ message: string, info?: { name: string, code: string } }} [error]
 * @property {unknown} [meta]
 * @property {unknown[]} [additionalContexts]
 * @property {boolean} [concludesTurn]
 */

/**
 * @typedef {object} Constants
 * @property {string[]} entryNames
 * @property {object} valueSchema
 * @property {number} maxTools
 * @property {number} maxDefinitionBytes
 * @property {number} maxMessageBytes
 * @property {number} longHistoryBytes
 * @typedef {{ name: string, description: string, parameters: string }} WireTool
 * @typedef {{ kind: string, seq: number, name?: string, failed?: boolean } & Record<string, unknown>} Fact
 * @typedef {{ own: string[], preset: string[], withheld: string[], codeMode: boolean, unlisted: boolean, fixed: boolean }} Scope
 * @typedef {{ missing: string[], leaked: number, masked: number }} Mismatch
 * @typedef {{ code: string, text: string }} Refusal
 * @typedef {{ visible: string[], inline: string[], entries: Definition[], notLoaded: Refusal }} Access
 * @typedef {{ text: string, summary: string, record?: object }} Note
 * @typedef {{ retry?: Note, next?: Access }} Recovery
 * @typedef {{ name: string, connecting: boolean }} Server
 * @typedef {object} Plan
 * @property {Access} [access]
 * @property {{ fault?: string }} [aside]
 * @property {string[]} [breaches]
 * @property {{ name: string, frozen?: boolean }[]} [order]
 * @property {string[]} [dropSections]
 * @property {string[]} [guided]
 * @property {Note} [note]
 * @property {boolean} [newSeries]
 * @property {string} [stop]
 * @typedef {object} Answer
 * @property {Refusal} [refusal]
 * @property {Call & { remark?: string }} [run]
 * @property {{ text: string }} [value]
 * @property {object} [meta]
 * @property {Access} [next]
 */

export {}
