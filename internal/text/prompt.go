package text

// The entry tools' descriptions. Every request pays for these.
var (
	SearchDescription = phrase(
		"Find and load hidden tools. Ask for all that the whole task needs at once: one query for each step, as a few words or exact tool names. "+
			"The matches are callable in your next response.",
		"查找并加载隐藏的工具。一次问全整个任务所需：每个步骤一条 query，写几个词或准确的工具名。匹配的工具从你的下一次回复起可调用。")
	SearchOnlyDescription = phrase(
		"Find hidden tools. Ask for all that the whole task needs at once: one query for each step, as a few words or exact tool names. "+
			"Pass the refs that you want to tool_load.",
		"查找隐藏的工具。一次问全整个任务所需：每个步骤一条 query，写几个词或准确的工具名。把需要的 ref 传给 tool_load。")
	ListDescription = phrase(
		"Browse hidden tools without loading any: {} gives the categories, a category gives its tools.",
		"浏览隐藏的工具，不加载：{} 列出分类，给出 category 则列出其中的工具。")
	LoadDescription = phrase(
		"Load hidden tools, to call in your next response. Takes tool names, a server, or a pattern with *. Runs nothing.",
		"加载隐藏的工具，供下一次回复调用。可给工具名、服务器名或带 * 的模式。不会运行任何工具。")
	CallDescription = phrase(
		"Run a loaded tool whose definition came in a result and is not in your tool list.",
		"运行已加载、但定义在结果中给出而不在工具列表里的工具。")
)

// Notes to the model.
var (
	Overview = phrase(
		"More tools are hidden (%d). Before you use any, load all that the whole task needs in one call: "+
			"tool_load with names from this list, or tool_search for anything else. Search before you conclude that a capability is missing. "+
			"tool_load takes names as they stand here; you then call mcp__SERVER__NAME. By server or category; [brackets] hold words from names that are left out:",
		"另有 %d 个工具已隐藏。使用之前，请用一次调用加载整个任务所需的全部工具："+
			"列表中有名字的用 tool_load，其余用 tool_search。在断定缺少某项能力之前，先查找。"+
			"tool_load 可直接使用此处的名字，调用时则用 mcp__服务器__名称。按服务器或分类；未列出名字的，[方括号] 内是其名字中的词：")
	OverviewRest = phrase(
		"%d more categories: see tool_list.",
		"另有 %d 个分类：见 tool_list。")
	OverviewUpdate = phrase("The hidden tools of these categories are new or have changed:", "以下分类的隐藏工具是新增的或已改变：")
	Definitions    = phrase("Definitions of loaded tools; call them %s:", "已加载工具的定义；请%s调用：")
	NowDeclared    = phrase("Now loaded: %s. Call them %s.", "现已加载：%s。请%s调用。")
	Withdrawn      = phrase(
		"The provider rejected the tool list, so these have left it: %s. Once loaded, they still run through tool_call.",
		"提供方拒绝了工具列表，因此以下工具已从中移除：%s。加载后仍可通过 tool_call 运行。")
	WithdrawnForGood = phrase(
		"The provider rejected the tool list, so these have left it and can't be used under automatic review: %s.",
		"提供方拒绝了工具列表，因此以下工具已从中移除，且在自动审查下无法使用：%s。")
	Retry = phrase(
		"The provider rejected the last request, and the tool list has been changed. Go on with the task.",
		"提供方拒绝了上一个请求，工具列表已作调整。请继续完成任务。")
)

// What the user sees of a note.
var (
	NoteLoaded      = phrase("Loaded %s", "已加载 %s")
	NoteOverview    = phrase("Hidden tools: %d", "隐藏的工具：%d 个")
	NoteDefinitions = phrase("Definitions and guidance of loaded tools", "已加载工具的定义与指引")
	RetrySummary    = phrase("The provider rejected the tool list; trying again with another", "提供方拒绝了工具列表；正在换一份重试")
)

// How a loaded tool is called.
var (
	CallByName       = phrase("directly", "直接")
	CallThroughEntry = phrase("with tool_call", "通过 tool_call ")
	CallFromProgram  = phrase("as tools.NAME(arguments) in your next program", "在下一个程序中以 tools.NAME(arguments) ")
)
