package text

// What is wrong with a setting. Each takes the key, the value and one of the fixes below.
var (
	ConfigBadValue   = phrase("%s: %s is not valid; %s", "%s：%s 无效；%s")
	ConfigUnknownKey = phrase("%s: unknown key (set to %s); %s", "%s：未知的配置项（值为 %s）；%s")
	ConfigUnreadable = phrase("%s: cannot be read (%s); %s", "%s：无法读取（%s）；%s")
)

// How to fix a setting.
var (
	ConfigDidYouMean   = phrase("did you mean %s?", "是否想写 %s？")
	ConfigMoveUnder    = phrase("move it under %s", "请把它移到 %s 之下")
	ConfigUseKnownKey  = phrase("remove it, or use one of %s", "请删除它，或改用以下之一：%s")
	ConfigRemoveRepeat = phrase("it is in the list already, so remove it", "列表中已有此项，请删除重复项")
	ConfigNameEveryKey = phrase("name or remove the empty key", "请为空的键命名，或删除它")
	ConfigUseTrimmed   = phrase("use one line of text that is not empty and has no space at either end", "请使用非空且首尾没有空格的单行文本")
	ConfigUseOneOf     = phrase("use one of %s", "请使用以下之一：%s")
	ConfigUseBoolean   = phrase("use true or false, without quotes", "请使用 true 或 false，不要加引号")
	ConfigUseInteger   = phrase("use a whole number of %d or more, without quotes", "请使用不小于 %d 的整数，不要加引号")
	ConfigUseLimit     = phrase("use a whole number of %d or more, or null for no limit", "请使用不小于 %d 的整数，或用 null 表示不限制")
	ConfigUseAtMost    = phrase("use a whole number of at most %d", "请使用不大于 %d 的整数")
	ConfigUseList      = phrase(`use a list such as ["one", "two"], or [] for none`, `请使用列表，例如 ["one", "two"]；空列表写作 []`)
	ConfigUseText      = phrase("use text, in quotes if need be", "请使用文本，必要时加引号")
	ConfigUseMapping   = phrase("use a mapping of keys to values, or {} for none", "请使用键值映射；空映射写作 {}")
)
