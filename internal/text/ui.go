package text

// The /tools command.
var (
	ReportCommand  = phrase("Show this session's visible, loaded and hidden tools", "显示此会话中可见、已加载和隐藏的工具")
	ReportCounts   = phrase("%d tools: %d visible, %d loaded, %d hidden", "共 %d 个工具：可见 %d 个，已加载 %d 个，隐藏 %d 个")
	ReportFault    = phrase("Fault: %s", "故障：%s")
	ReportAside    = phrase("Tool search is off in this session: the model sees all %d tools.", "此会话未启用工具搜索：模型能看到全部 %d 个工具。")
	ReportCodeMode = phrase(
		"This is a Code Mode session. Turn on ptcCompatibility to hide tools in it too.",
		"这是 Code Mode 会话。开启 ptcCompatibility 后，其中的工具也会隐藏。")
	ReportVisible        = phrase("Visible (%d)", "可见（%d）")
	ReportLoaded         = phrase("Loaded (%d)", "已加载（%d）")
	ReportInline         = phrase("%s (inline)", "%s（内联）")
	ReportChanged        = phrase("Changed since the model read them (%d)", "模型读取之后定义已改变（%d）")
	ReportDropped        = phrase("Dropped by the host (%d)", "已被宿主移除（%d）")
	ReportUnusable       = phrase("Too large or too deeply nested to load (%d)", "定义过大或嵌套过深，无法加载（%d）")
	ReportHidden         = phrase("Hidden (%d)", "隐藏（%d）")
	ReportMore           = phrase("and %d more", "另有 %d 个")
	ReportMoreCategories = phrase("and %d more categories; Settings → Tool Search lists every tool", "另有 %d 个分类；“设置 → 工具搜索”中列有全部工具")
	ReportBudgets        = phrase("Budgets", "预算")
	ReportNoBudgets      = phrase("Budgets: none set", "预算：未设置")
	ReportBudgetUsed     = phrase("%s: %d of %d used", "%s：已用 %d，上限 %d")
)

// The settings page. Its fixed labels are in client/client.words.js.
var (
	PageStale = phrase(
		"The settings were changed somewhere else after you began. Discard your changes to see the new ones.",
		"在你开始修改之后，设置已在别处被更改。请放弃你的修改，以查看新的设置。")
	PageBadJSON = phrase(
		"%s: line %d is not valid JSON, or repeats a key; write it like %s",
		"%s：第 %d 行不是有效的 JSON，或有重复的键；请写成 %s 的形式")
	PageReadOnly    = phrase("%s can't be changed here; set it in the profile's patch file", "%s 不能在此修改；请在配置档的补丁文件中设置")
	PageHostTools   = phrase("DSH and plugins", "DSH 与插件")
	PagePresetTools = phrase("Agent presets", "Agent 预设")
	PageRetained    = phrase("never hidden", "永不隐藏")
	PageCore        = phrase("core", "核心")
	PagePreset      = phrase("preset", "预设")
	PageUnusable    = phrase("too large to load", "过大，无法加载")
)
