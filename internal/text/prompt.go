package text

// The entry tools' descriptions. Every request pays for these.
var (
	SearchDescription = phrase(
		"Find and load hidden tools. Query: a few words for one capability, or exact tool names. The best matches become callable in your next response.",
		"查找并加载隐藏的工具。query：描述一项能力的几个词，或准确的工具名。最匹配的工具从你的下一次回复起可调用。")
	SearchOnlyDescription = phrase(
		"Find hidden tools. Query: a few words for one capability, or exact tool names. Pass the refs that you want to tool_load.",
		"查找隐藏的工具。query：描述一项能力的几个词，或准确的工具名。把需要的 ref 传给 tool_load。")
	ListDescription = phrase(
		"Browse hidden tools without loading any: {} gives the categories, a category gives its names.",
		"浏览隐藏的工具，不加载：{} 列出分类，给出 category 则列出其中的工具名。")
	LoadDescription = phrase(
		"Load hidden tools by name, to call in your next response. Runs nothing.",
		"按名称加载隐藏的工具，供下一次回复调用。不会运行任何工具。")
	CallDescription = phrase(
		"Run a loaded tool whose definition came in a result and is not in your tool list.",
		"运行已加载、但定义在结果中给出而不在工具列表里的工具。")
)

// The runtime context.
var (
	Overview = phrase(
		"More tools are hidden (%d). tool_search loads them; search before concluding that a capability is missing. By category:",
		"另有 %d 个工具已隐藏。用 tool_search 加载；在断定缺少某项能力之前，先查找。按分类：")
	OverviewRest = phrase(
		"%d more categories: see tool_list.",
		"另有 %d 个分类：见 tool_list。")
	KeptDefinitions = phrase(
		"Definitions of loaded tools; call them %s:",
		"已加载工具的定义；请%s调用：")
)

// How a loaded tool is called.
var (
	CallByName       = phrase("directly", "直接")
	CallThroughEntry = phrase("with tool_call", "通过 tool_call ")
	CallFromProgram  = phrase("as tools.NAME(arguments) in your next program", "在下一个程序中以 tools.NAME(arguments) ")
)
