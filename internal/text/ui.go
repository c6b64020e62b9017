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
	ReportWithdrawn = phrase(
		"the provider rejected a request, so these tools are kept out of the tool list and run through tool_call: %s",
		"提供方拒绝了一个请求，因此以下工具不再列入工具列表，改由 tool_call 运行：%s")
	ReportVisible        = phrase("Visible (%d)", "可见（%d）")
	ReportLoaded         = phrase("Loaded (%d)", "已加载（%d）")
	ReportInline         = phrase("inline", "内联")
	ReportNamed          = phrase("named in a message", "消息中点名")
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

// What /tools says of the saving, the misses and the habits.
var (
	ReportTooFew = phrase(
		"Nothing is hidden: the model sees all %d tools. Those that could be hidden take %d bytes, and hiding pays only above %d (hideAbove).",
		"未隐藏任何工具：模型能看到全部 %d 个工具。可隐藏的工具共 %d 字节，而超过 %d 字节（hideAbove）隐藏才划算。")
	ReportUnmatchedPins = phrase("Pins that match no tool: %s", "没有匹配任何工具的固定项：%s")
	ReportSaving        = phrase("Saved in this session: about %d tokens", "本会话节省：约 %d token")
	ReportLoss          = phrase("Lost in this session: about %d tokens", "本会话多花：约 %d token")
	ReportDetours       = phrase("Extra round trips: %d of %d requests", "额外往返：%d 次（共 %d 个请求）")
	ReportEstimate      = phrase(
		"An estimate, in uncached input tokens: the plugin changes each prompt by %+d tokens, a cached token counts 1/%.0f and an output token %d. "+
			"Extra round trips and cache misses caused by loads are taken off.",
		"估算值，以未缓存的输入 token 计：插件使每个提示词变化 %+d token，缓存的 token 按 1/%.0f 计，输出 token 按 %d 倍计。"+
			"已扣除额外往返以及加载造成的缓存未命中。")
	ReportMostUsed      = phrase("Most used", "最常用")
	ReportFruitless     = phrase("Searches that led to no call (%d)", "未带来调用的查找（%d）")
	ReportUncalled      = phrase("Loaded and never called (%d)", "已加载但从未调用（%d）")
	ReportUnusedServers = phrase("Servers not used in this session (%d)", "本会话未用到的服务器（%d）")
	ReportLearned       = phrase("Learned: new sessions in this workspace start with these (%d)", "已学到：此工作区的新会话一开始就有这些工具（%d）")
	ReportHabit         = phrase("%s: called in %d of the last %d sessions", "%s：有 %d 个会话调用过（最近共 %d 个）")
	ReportHowToForget   = phrase("To forget: /tools forget %s, or /tools forget all", "要忘记：/tools forget %s，或 /tools forget all")
)

// What /tools does when it is given more words.
var (
	ReportHint       = phrase("[forget NAME | forget all | export FILE]", "[forget 名称 | forget all | export 文件]")
	ReportUsage      = phrase("Use /tools, /tools forget NAME, /tools forget all or /tools export FILE.", "请使用 /tools、/tools forget 名称、/tools forget all 或 /tools export 文件。")
	ReportForgot     = phrase("Forgot %s. New sessions in this workspace start without it.", "已忘记 %s。此工作区的新会话不再一开始就有它。")
	ReportForgotAll  = phrase("Forgot all that was learned in this workspace.", "已忘记在此工作区学到的全部内容。")
	ReportNotLearned = phrase("%s does not name one learned tool. Learned: %s", "%s 未对应唯一一个已学到的工具。已学到的有：%s")
	ReportExported   = phrase("Wrote this session's %d tools to %s.", "已把此会话的 %d 个工具写入 %s。")
)

// The settings page. Its fixed labels are in client/client.words.js.
var (
	PageStale = phrase(
		"The settings were changed somewhere else after you began. Discard your changes to see the new ones.",
		"在你开始修改之后，设置已在别处被更改。请放弃你的修改，以查看新的设置。")
	PageBadJSON = phrase(
		"%s: line %d is not valid JSON, or repeats a key; write it like %s",
		"%s：第 %d 行不是有效的 JSON，或有重复的键；请写成 %s 的形式")
	PageUnapplied = phrase(
		"The profile's patch file has a fault, so the earlier settings shown here are still in force. Mend the file before you save or restart. %s",
		"配置档的补丁文件有误，因此仍在使用此处显示的旧设置。请先修正该文件，再保存或重启。%s")
	PageBadNumber = phrase(
		"%s: %s is not valid; use a whole number from %d to %d, or leave the box empty",
		"%s：%s 无效；请使用 %d 到 %d 之间的整数，或留空")
	PageDropsComments = phrase(
		"Saving removes your comments inside this plugin's settings in the patch file, such as “%s”.",
		"保存会删除补丁文件中本插件设置内的注释，例如“%s”。")
	PageDropsExpression = phrase("Saving replaces the !!js expression in %s with a plain value.", "保存会把 %s 中的 !!js 表达式替换为普通的值。")
	PageTooFew          = phrase(
		"Nothing is hidden. The tools that could be take %d bytes, and hiding pays only above %d (hideAbove).",
		"未隐藏任何工具。可隐藏的工具共 %d 字节，而超过 %d 字节（hideAbove）隐藏才划算。")
	PageCodeMode = phrase(
		"Nothing is hidden. This preset runs in Code Mode, and “Hide tools in Code Mode” is off.",
		"未隐藏任何工具。此预设使用 Code Mode，而“在 Code Mode 中隐藏工具”未开启。")
	PageNoSearch = phrase("This session has no tool_search. %s", "此会话没有 tool_search。%s")
	PageEstimate = phrase(
		"Counted in uncached input tokens, from DSH's usage figures. The bytes kept out of each prompt count as tokens of %d bytes, at the cached price "+
			"when the prompt was cached: 1/%.0f on DeepSeek Flash, 1/%.0f on Pro and 1/%.0f elsewhere. Taken off are each extra round trip, "+
			"with its output at %d times the input price, and the cache misses that loads caused.",
		"以未缓存的输入 token 计，依据 DSH 的用量数据。每个提示词省下的字节按每 %d 字节一个 token 折算；命中缓存时按缓存价格计："+
			"DeepSeek Flash 为 1/%.0f，Pro 为 1/%.0f，其他模型为 1/%.0f。已扣除每次额外往返（其输出按输入价格的 %d 倍计），以及加载造成的缓存未命中。")
	PageLearned     = phrase("learned", "已学到")
	PageReadOnly    = phrase("%s can't be changed here; set it in the profile's patch file", "%s 不能在此修改；请在配置档的补丁文件中设置")
	PageHostTools   = phrase("DSH and plugins", "DSH 与插件")
	PagePresetTools = phrase("Agent preset", "Agent 预设")
	PageRetained    = phrase("never hidden", "永不隐藏")
	PageCore        = phrase("core", "核心")
	PagePreset      = phrase("preset", "预设")
	PageUnusable    = phrase("too large to load", "过大，无法加载")
)
