package text

// Results of tool_search and tool_load.
var (
	NowLoaded         = phrase("Call loaded tools %s.", "请%s调用已加载（loaded）的工具。")
	DefinitionsFollow = phrase("Their definitions follow.", "它们的定义随后给出。")
	MoreLoaded        = phrase("%d more were loaded.", "另有 %d 个已加载。")
	MoreCandidates    = phrase("%d more are not shown.", "另有 %d 个未列出。")
	AlreadyHave       = phrase("You have %s already: call %s.", "你已有 %s：请%s调用。")
	LoadCandidate     = phrase("Candidates need tool_load.", "候选（candidate）工具需先用 tool_load 加载。")
	AlsoNotLoaded     = phrase("Also not loaded: %s.", "同样未加载：%s。")
	OverResultLimit   = phrase("The settings allow %d results, so these need tool_load: %s.", "设置只允许 %d 个结果，因此以下工具需用 tool_load 加载：%s。")
	GroupTooLarge     = phrase("%s is %d tools, too much to load at once. Choose the ones that you need:", "%s 有 %d 个工具，一次加载太多。请从中选出需要的：")
)

// What a search did not find.
var (
	Absent         = phrase("No tool mentions %s.", "没有工具提到 %s。")
	InPassing      = phrase("Tools mention %s only in passing.", "工具只是顺带提到 %s。")
	Unanswered     = phrase("Nothing was loaded for %s, since no tool fits it well.", "没有与 %s 相符的工具，因此未为它加载任何工具。")
	NoneForSubject = phrase(
		"Nothing was loaded. If that is only a detail of the task, search again without it. If it is the service that you need, use what you have or tell the user.",
		"未加载任何工具。若那只是任务的细节，请去掉它再查找；若你需要的正是该服务，请使用已有的工具，或告知用户。")
	WeakMatch = phrase(
		"These matches are weak, so none was loaded. If none will do, try other words once.",
		"这些匹配较弱，因此未加载。若都不合适，可换个说法再试一次。")
	NoMatch = phrase(
		"No tool fits these words, so none was loaded. Try other words once, or see a likely category with tool_list.",
		"没有工具符合这些词，因此未加载。可换个说法再试一次，或用 tool_list 查看可能的分类。")
	NoMatchInCategory = phrase("No tool in %s fits. Search again without a category.", "%s 中没有合适的工具。请去掉 category 再查找。")
	BlankQuery        = phrase(
		"The query has no word to search for. tool_list {} lists the categories, and tool_load takes a category or a pattern.",
		"query 中没有可查找的词。tool_list {} 可列出分类，tool_load 接受分类或通配模式。")
	ForeignQuery  = phrase("The tools are not described in that language. Search again in English.", "工具不是用这种语言描述的。请改用英文再查找。")
	StopSearching = phrase(
		"That is %d steps in a row spent on looking for tools. Stop searching: work with the tools that you have, or tell the user what you could not find.",
		"已连续 %d 步在查找工具。请停止查找：使用已有的工具，或告知用户你没找到什么。")
)

// MCP servers that are out of reach.
var (
	ServerDown       = phrase("The server %s is down, so its tools can't be used now.", "服务器 %s 已断开，它的工具现在无法使用。")
	ServerConnecting = phrase("The server %s is still connecting, so its tools can't be used yet.", "服务器 %s 仍在连接，它的工具暂时无法使用。")
	MayBeOnServer    = phrase("It may be on a server that is down or connecting: %s.", "它也可能在已断开或仍在连接的服务器上：%s。")
)

// What follows the result of a call through tool_call.
var (
	RepeatedCall = phrase(
		"You are repeating the same call with identical arguments (%d times in a row). Read its result, then do something else or finish.",
		"你在用相同的参数重复同一个调用（已连续 %d 次）。请阅读它的结果，然后换一种做法或结束任务。")
	SchemaFaults  = phrase("The arguments don't fit the tool's schema:", "参数不符合该工具的 schema：")
	ItsDefinition = phrase("Its definition: %s", "它的定义：%s")
)

// Results of tool_list.
var (
	StillHidden      = phrase("Still hidden: %d.", "仍有 %d 个工具隐藏。")
	ListedCategories = phrase("Categories with hidden tools (%d):", "%d 个分类含有隐藏的工具：")
	ListedAvailable  = phrase("Hidden tools, which tool_load loads (%d):", "%d 个隐藏的工具，可用 tool_load 加载：")
	ListedLoaded     = phrase("Loaded tools (%d):", "%d 个已加载的工具：")
	NextPage         = phrase(`%d more: tool_list {"cursor":%s}`, `还有 %d 项：tool_list {"cursor":%s}`)
	StateSelected    = phrase("selected (%d): %s", "已选择（%d）：%s")
	StateAdvertised  = phrase("advertised (%d): %s", "已告知模型（%d）：%s")
	StateInline      = phrase("inline (%d): %s", "内联（%d）：%s")
	StateDropped     = phrase("invalidated, dropped by the host (%d): %s", "已失效，被宿主移除（%d）：%s")
	StateChanged     = phrase("invalidated, definition changed (%d): %s", "已失效，定义已改变（%d）：%s")
	StateBudgets     = phrase("budgets: %s; loaded definitions take %d bytes", "预算：%s；已加载的定义共 %d 字节")
)
