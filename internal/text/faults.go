package text

// Faults that a person reads in the log or in /tools.
var (
	NameTaken = phrase(
		"another plugin already has a tool named %s, so all tools stay visible; remove one of the two plugins",
		"另一个插件已有名为 %s 的工具，因此所有工具保持可见；请移除两个插件中的一个")
	CodeModeUnlisted = phrase(
		"ptcCompatibility has no effect, because this host doesn't list a Code Mode agent's tools; all tools stay visible",
		"ptcCompatibility 不起作用，因为此宿主不列出 Code Mode 智能体的工具；所有工具保持可见")
	HostFault         = phrase("all tools stay visible: %s", "所有工具保持可见：%s")
	EventsUnannounced = phrase("the host does not announce its steps and tool results", "宿主不通告其步骤和工具结果")
	EntryLeftOut      = phrase("the host or another plugin left %s out of a request", "宿主或另一个插件从请求中去掉了 %s")
	MaskIgnored       = phrase("the host declares masked tools", "宿主声明了被屏蔽的工具")
	Untrusted         = phrase(
		"dsh-tool-search stopped this turn: requireTrustedEpoch is on, and this session has a request that was made without tool search. "+
			"Run /compact, then send your message again.",
		"dsh-tool-search 已停止本轮：requireTrustedEpoch 已开启，而此会话中有未经工具搜索的请求。请运行 /compact，然后重新发送消息。")
	RecordDamaged = phrase("the selection record at event %d is damaged and grants nothing", "事件 %d 的选择记录已损坏，不授予任何工具")
	RecordNewer   = phrase("the selection record at event %d is from a newer version and grants nothing", "事件 %d 的选择记录来自更新的版本，不授予任何工具")
	RecordShrunk  = phrase("the selection record at event %d lacks a tool that its cycle had loaded", "事件 %d 的选择记录缺少本周期已加载的工具")
)
