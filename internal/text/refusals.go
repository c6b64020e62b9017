package text

// Wrong arguments.
var (
	Example         = phrase("Try: %s", "可以这样调用：%s")
	NotAnObject     = phrase("The arguments must be a JSON object.", "参数必须是 JSON 对象。")
	MissingArgument = phrase("%s is missing or empty.", "%s 缺失或为空。")
	WrongArgument   = phrase("%s must be %s, not %s.", "%s 必须是%s，而不是 %s。")
	WantString      = phrase("a string", "字符串")
	WantCount       = phrase("a whole number above zero", "正整数")
	WantStrings     = phrase("a string or a list of strings", "字符串或字符串列表")
	WantView        = phrase("categories, available, loaded or state", " categories、available、loaded 或 state")
	QueryTooLong    = phrase("The query has %d characters, and the limit is %d.", "query 有 %d 个字符，上限是 %d。")
	TooManyItems    = phrase("That is %d items, and one call takes at most %d.", "共 %d 项，每次调用最多 %d 项。")
	Protected       = phrase("%s is always visible: call it without loading.", "%s 始终可见：无需加载，直接调用。")
	CallUnderReview = phrase("Under automatic review, tool_call can't run %s: call it directly.", "自动审查开启时，tool_call 不能运行 %s：请直接调用。")
	CallsNoEntry    = phrase("tool_call can't run %s: call it directly.", "tool_call 不能运行 %s：请直接调用。")
	DidNotRun       = phrase("%s did not run. %s", "%s 未运行。%s")
	MissingKeys     = phrase("These required arguments are missing: %s.", "缺少以下必需的参数：%s。")
	TwoValues       = phrase(`%s was given twice, with different values. Give it once, inside "arguments".`, `%s 给了两次，且值不同。请只在 "arguments" 里给一次。`)
	TwoMeanings     = phrase(
		`%q could be one of the tool's arguments, or hold them all. Put the arguments inside "arguments".`,
		`%q 既可能是该工具的一个参数，也可能包含全部参数。请把参数放在 "arguments" 里。`)
)

// Tools, categories and cursors that can't be used.
var (
	UnknownTool     = phrase("No tool is named %s.", "没有名为 %s 的工具。")
	Plain           = phrase("%s", "%s")
	Ambiguous       = phrase("Several tools are named %s. Use a full name: %s.", "有多个工具名为 %s。请使用全名：%s。")
	NearestTools    = phrase("Nearest: %s.", "最接近的：%s。")
	NothingLoaded   = phrase("Nothing was loaded.", "未加载任何工具。")
	UnknownCategory = phrase(
		"No category is named %s. Leave it out, or use one of: %s. tool_list {} gives them all.",
		"没有名为 %s 的分类。请省略它，或从中选一个：%s。tool_list {} 可列出全部。")
	BadCursor = phrase(
		"That cursor doesn't continue this list. Start again: %s",
		"该 cursor 无法续接此列表。请重新开始：%s")
	StaleRef = phrase(
		"%s has changed since that search. To load it as it is now: %s",
		"%s 在那次查找之后已改变。要加载现在的版本：%s")
	ChangedSinceDeclared = phrase(
		"%s has changed since it was declared. It can still be called; its new definition comes after the user runs /compact.",
		"%s 在声明之后已改变。它仍可调用；用户运行 /compact 之后才会换成新定义。")
	NotLoaded = phrase(
		"%s is hidden and did not run. First: %s",
		"%s 是隐藏的工具，未运行。请先调用：%s")
	LoadedByCall = phrase(
		"%s was hidden and did not run. It is loaded now: read its definition, then call it again.",
		"%s 原是隐藏的工具，未运行。现已加载：请阅读它的定义，然后再次调用。")
	StaysHidden   = phrase("%s is hidden and did not run.", "%s 是隐藏的工具，未运行。")
	UseFullName   = phrase("%s is a short name, and did not run. Call %s.", "%s 是简称，未运行。请调用 %s。")
	CameLate      = phrase("%s came after your last request and did not run. Call it again.", "%s 在你的上一个请求之后才出现，未运行。请再次调用。")
	NotAdvertised = phrase(
		"%s was loaded in this same response and did not run. Now that you have its definition, call it %s.",
		"%s 在同一次回复中才加载，未运行。现在你已有它的定义，请%s调用。")
	Undeclared = phrase(
		"%s is not in your tool list and did not run. Call it like this: %s",
		"%s 不在你的工具列表里，未运行。请这样调用：%s")
	Gone = phrase(
		"The host no longer has %s; its server may be disconnected. It works again if it returns. tool_search may find another.",
		"宿主已没有 %s，它的服务器可能已断开。恢复后即可再次调用。也可用 tool_search 另找一个。")
	Unusable = phrase(
		"%s can't be loaded: its definition is over 1 MB or nested too deeply. tool_search may find another.",
		"%s 无法加载：它的定义超过 1 MB 或嵌套过深。可用 tool_search 另找一个。")
)

// Budgets.
var (
	OverBudget    = phrase("The budget %s is %d, and this needs %d.", "预算 %s 为 %d，而此次需要 %d。")
	LoadFewer     = phrase("Load fewer tools at a time.", "请每次少加载一些工具。")
	FindAnother   = phrase("This tool can't be loaded; tool_search may find another.", "该工具无法加载；可用 tool_search 另找一个。")
	UseLoaded     = phrase("Use the tools that you have; /compact frees unused ones.", "请使用已有的工具；/compact 会释放未用过的工具。")
	FewerWords    = phrase("Search with fewer words.", "请用更少的词查找。")
	LoadByName    = phrase("Use tool_list and tool_load.", "请改用 tool_list 和 tool_load。")
	SearchInstead = phrase("Use tool_search.", "请改用 tool_search。")
)
