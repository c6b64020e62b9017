package text

// Results of tool_search and tool_load.
var (
	NowLoaded          = phrase("Call loaded tools %s.", "请%s调用已加载（loaded）的工具。")
	SeeContext         = phrase("Their details follow in the runtime context.", "详细说明见随后的运行时上下文。")
	AlreadyHave        = phrase("No need to search for %s again: call %s.", "无需再查找 %s：请%s调用。")
	LoadCandidate      = phrase("Candidates need tool_load.", "候选（candidate）工具需先用 tool_load 加载。")
	StillHidden        = phrase("Still hidden: %d.", "仍有 %d 个工具隐藏。")
	Unmatched          = phrase("No tool mentions: %s.", "没有工具提到：%s。")
	ExistingCategories = phrase("Categories: %s.", "分类：%s。")
	WeakMatch          = phrase(
		"These matches are weak, so none was loaded. If none will do, try other words once; after that, take the capability as missing.",
		"这些匹配较弱，因此未加载。若都不合适，可换个说法再试一次；仍不行即没有这项能力。")
	NoMatchInCategory = phrase("No tool in %s fits. Search again without a category.", "%s 中没有合适的工具。请去掉 category 再查找。")
	NoMatch           = phrase(
		"No tool fits, so none was loaded. Try other words once; if that fails too, the capability is missing.",
		"没有合适的工具，因此未加载。可换个说法再试一次；若仍不行，即没有这项能力。")
)

// Results of tool_list.
var (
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
