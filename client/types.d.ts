// The shapes that the browser code uses: the host's as far as we touch them, and those of internal/ui/page.

declare global {
  interface Window {
    __ModuleLoader__: {
      load(module: { id: string; chunk?: string; factory: (require: Require) => unknown }): void
    }
  }
}

export type Require = ((name: string) => any) & { async(file: string): Promise<(kit: Kit) => Partial<Kit>> }
export type Node = object | string | number | boolean | null | undefined
export type Component<Props = {}> = (props: Props) => Node
export type Language = 'en' | 'zh'

/** What the files share. Each is given this and adds to it, in the order that client.js lists them. */
export interface Kit {
  /** A Cordis context. */
  ctx: Record<string, any>
  h<Props>(type: string | Component<Props>, props?: (Props & { key?: string | number }) | null, ...children: Node[]): Node
  React: {
    memo<Props>(component: Component<Props>): Component<Props>
    useState<T>(initial: T): [T, (value: T) => void]
    useRef<T>(initial: T): { current: T }
    useEffect(effect: () => undefined | (() => void), dependencies: unknown[]): void
    useSyncExternalStore<T>(subscribe: (listener: () => void) => () => void, read: () => T): T
  }
  /** The host's own controls and icons. */
  ui: Record<string, Component<any>>

  words: Record<string, Record<Language, string>>
  css: string
  store: Store
  /** Reads the state, and renders again when it changes. */
  useStore<T>(select: (state: State) => T): T
  t(word: string, values?: Record<string, string | number>): string
  Findings: Component<{ card: Findings }>
  Card: Component<CardProps>
  Note: Component<{ node: { data: { summary: string } } }>
  /** Tells the host's conversation which events Note draws. */
  noteEvents: { kind: string }
  BlankReport: Component<{ sessionId: string; session: { blank: boolean } }>
  Figure: Component<{ name: string; count: number }>
  Preview: Component<{ view: View }>
  More: Component<{ count: number; onClick: () => void }>
  History: Component
  Learned: Component
  SaveBar: Component
  Controls: Component<{ fields: Field[] }>
  ToolList: Component<{ list: List }>
  Trial: Component
  Settings: Component
}

export interface State {
  language: Language
  view?: View
  history?: History
  /** The new session that is previewed. */
  preset?: string
  workspace?: string
  /** The text of each control that was touched. */
  changes: Record<string, string>
  /** The saved settings that the changes began from. */
  revision: string
  filter: string
  barSteps: number
  groupSteps: number
  workspaceSteps: number
  open: Record<string, number>
  busy: boolean
  /** Why the page could not be read. */
  failure?: string
  /** How the last save ended, until the next change. */
  outcome?: 'saved' | 'refused' | 'unknown'
  refusals: string[]
  /** The last answer to /tools. */
  report?: { sessionId: string; text: string }
}

export interface Store {
  readLanguage(): Promise<void>
  load(): Promise<void>
  edit(key: string, text: string): void
  pin(pin: { name?: string; group?: string; restore?: boolean; exact?: boolean; on?: boolean }): void
  show(window: Partial<Pick<State, 'preset' | 'workspace' | 'filter' | 'barSteps' | 'groupSteps' | 'open'>>): void
  showMoreWorkspaces(): void
  /** Without a tool it forgets all of a workspace's, and without a workspace everything. */
  forget(workspace?: string, tool?: string): Promise<void>
  noteCommand(sessionId: string, name: string, result: { text: string }): void
  closeReport(): void
  save(): Promise<void>
  discard(): Promise<void>
  tryQuery(query: string): Promise<Trial>
}

export interface View {
  language: Language
  revision: string
  changes: Record<string, string>
  unsaved: boolean
  faults: Fault[]
  warnings: string[]
  unapplied?: string
  presets: { id: string; name?: string }[]
  preset?: string
  fields: Field[]
  summary: Summary
  list: List
}
export type Fault = { key: string; text: string }
export type Field = { key: string; control: string; text: string; choices?: string[]; placeholder?: string; readOnly?: boolean }
export type Bar = { title: string; visibleTokens: number; hiddenTokens: number }
export interface Summary {
  registered: number
  visible: number
  hidden: number
  tokensSaved: number
  bars: Bar[]
  moreBars: number
  aside?: string
  faulty?: boolean
}
export type Use = { name: string; count: number }
export type Day = { date: string; saving: number }
export type Workspace = { key: string; label: string; date: string; sessions: number; learned: Use[] }
export interface History {
  saving: number
  requests: number
  detours: number
  days: Day[]
  estimate: string
  learning: boolean
  mostUsed: Use[]
  unused: string[]
  moreUnused: number
  down: string[]
  connecting: string[]
  workspaces: Workspace[]
  moreWorkspaces: number
  remembered: number
}
export type List = { matches: number; groups: Group[]; moreGroups: number; pinning: boolean; unknown: string[]; unknownRetained: string[] }
export type Group = { id: string; title: string; tools: number; ticked: number; locked: boolean; steps: number; rows: Row[]; moreRows: number }
export type Row = { name: string; label: string; summary: string; ticked: boolean; locked: boolean; note?: string }
export type Trial = { text: string; card?: Findings }

export interface Findings {
  tools: { name: string; status: string; summary?: string; baseline?: boolean }[]
  hidden: number
  queries?: string[]
  obstacles?: string[]
  more?: number
  unmatched?: string[]
  view?: string
  categories?: { id: string; title?: string; hidden: number }[]
}
export type Part = { type: string; text?: string; attachment?: object }
export interface CardProps {
  toolName: string
  /** A call, which gains `kind` and the fields after it once it has a result. */
  block: {
    argsRaw?: string
    kind?: string
    call?: { argsRaw: string } | null
    content?: Part[]
    isError?: boolean
    error?: { code: string }
    meta?: { card?: Findings; name?: string; stopped?: boolean }
  }
  useDisclosure(): { expanded: boolean; toggle(): void }
  loadImage(attachment: object): Promise<string>
  inspect?: () => void
}
