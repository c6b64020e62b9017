// The shapes that the bridge uses: the host's as far as we touch them, and the sidecar's from docs/protocol.md.

/**
 * A Cordis context. Its services differ between hosts, so they are untyped here and used by feature.
 * @typedef {Record<string, any>} Context
 * @typedef {{ name: string, description: string, parameters: object }} Definition
 * @typedef {{ type: string, seq: number, data: any, surfaceOp?: any, sourceEventSeqs?: number[] }} SessionEvent
 * @typedef {object} Session
 * @property {string} id
 * @property {{ origin?: string }} header
 * @property {number} [inheritedEventCount]
 * @property {() => { tools?: Definition[] } | undefined} requestHeader
 * @property {() => { role: string, content: unknown }[]} deriveMessages
 * @typedef {{ provider?: string, model?: string }} Route
 * @typedef {{ ctx: Context, session: Session, status: string, options: Route, model?: { current: () => Route | undefined } }} Agent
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
 * @typedef {object} Execution
 * @property {string} name
 * @property {string} callId
 * @property {string} rootCallId
 * @property {symbol} token
 * @property {symbol} [parent]
 * @property {ToolSet} [toolSet]
 * @property {ToolStep} [toolStep]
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
 * @typedef {{ kind: string, seq: number, name?: string, callId?: string, failed?: boolean } & Record<string, unknown>} Fact
 * @typedef {{ own: string[], preset: string[], withheld: string[], codeMode: boolean, unlisted: boolean, fixed: boolean, fault?: string }} Scope
 * @typedef {{ code: string, text: string }} Refusal
 * @typedef {{ visible: string[], inline: string[], refusals: Record<string, Refusal> }} Grant
 * @typedef {object} PlanDetails
 * @property {Definition[]} entries
 * @property {{ name: string, frozen?: boolean }[]} order
 * @property {Refusal} notLoaded
 * @property {Refusal} gone
 * @property {Refusal} [undeclared]
 * @property {string[]} dropSections
 * @property {string[]} guided
 * @property {string} context
 * @property {string} [stop]
 * @typedef {Grant & PlanDetails} Plan
 * @typedef {object} Answer
 * @property {Refusal} [refusal]
 * @property {{ name: string, arguments: object }} [run]
 * @property {{ text: string }} [value]
 * @property {object} [meta]
 * @property {Grant} [grant]
 * @property {string} [attachment]
 */

export {}
