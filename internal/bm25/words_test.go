package bm25

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestEachWayOfWritingAWordFindsItsTool(t *testing.T) {
	for _, c := range []struct{ kind, query, wanted, rival string }{
		{"inflection", "archiving invoices", "a: Archives an invoice.", "b: Prints an invoice."},
		{"inside camelCase", "vault item", "v3_vaultItemBulk_put: Stores values.", "v3_group_put: Stores a group."},
		{"after an acronym", "headers", "parseHTTPHeaders: Does it.", "parseHTTPBody: Does it."},
		{"around a digit", "pdf", "html2pdf: Does it.", "html2text: Does it."},
		{"brand in lower case", "bitbucket", "mirror: Copy a project to BitBucket.", "bucket_fill: Fill a bit of a shape."},
		{"brand in mixed case", "SharePoint", "sites: Browse sharepoint.", "split_bill: Work out each person's share."},
		{"glued name", "hacker stories", "mcp__hackerdigest__top: Top items.", "mcp__cookdigest__top: Top items."},
		{"glued by the tool", "key chain", "a: Unlock the keychain.", "b: Unlock the screen."},
		{"on is no stop word", "lamp on", "switch_on: Switch a lamp.", "switch_off: Switch a lamp."},
		{"nor is off", "lamp off", "switch_off: Switch a lamp.", "switch_on: Switch a lamp."},
		{"only stop words", "who am I", "who_am_i: Returns the account.", "ping: Returns pong."},
		{"synonym", "erase folder", "delete_directory: Does it.", "create_directory: Does it."},
		{"other words altogether", "is it raining", "daily: Weather forecast for a town.", "bake: Find a cake recipe."},
		{"accents", "resume", "a: Format a résumé.", "b: Format a table."},
		{"decomposed accents", "cafe\u0301", "a: Find a café.", "b: Find a bank."},
		{"full-width letters", "ＰＤＦ", "a: Print a pdf.", "b: Print a label."},
		{"Chinese sentence", "麻烦帮我订一张去上海的火车票", "a: 预订火车票", "b: 播放本地音乐"},
		{"Chinese that no glossary has", "魑魅", "a: 查看魑魅图鉴", "b: 查看花卉图鉴"},
		{"Traditional for Simplified", "刪除訂單", "b: 删除订单", "a: 创建订单"},
		{"Simplified for Traditional", "删除订单", "b: 刪除訂單", "a: 建立訂單"},
		{"Chinese for English", "压缩图片", "shrink: Compress an image.", "pack: Upload a spreadsheet."},
		{"Traditional for English", "翻譯這段話", "b: Translate a passage.", "a: Print a label."},
		{"English for Chinese", "train tickets", "b: 预订火车票", "a: 播放本地音乐"},
		{"Latin among Han", "把docx转一下", "b: 处理docx文件", "a: 处理xlsx文件"},
		{"Cyrillic, inflected", "Расписания поездов", "b: расписание поезда", "a: курс валют"},
		{"Greek capitals", "ΚΑΙΡΌΣ", "b: ο καιρός σήμερα", "a: τιμή μετοχής"},
		{"Arabic", "الطقس", "b: حالة الطقس اليوم", "a: سعر السهم"},
		{"Hindi", "मौसम", "b: आज का मौसम", "a: शेयर की कीमत"},
		{"Japanese", "カレンダーをひらく", "b: カレンダーの予定", "a: メールの送信"},
		{"Korean with a particle", "날씨를", "b: 오늘 날씨 조회", "a: 주식 가격 조회"},
		{"Thai", "อากาศวันนี้", "b: พยากรณ์อากาศ", "a: ราคาหุ้น"},
	} {
		t.Run(c.kind, func(t *testing.T) {
			listed, _ := catalogOf(c.rival, c.wanted).find(c.query)
			if want := tool(c.wanted).Name; len(listed) == 0 || listed[0] != want {
				t.Errorf("%q lists %q, want %s first", c.query, listed, want)
			}
		})
	}
}

func TestEveryPartOfADefinitionIsSearched(t *testing.T) {
	wanted := tool("mcp__aardvark__badger: Cheetah comes first. Dingo comes later.")
	wanted.Keywords = []string{"ermine"}
	wanted.Parameters = json.RawMessage(`{"type": "object", "$defs": {"x": {"description": "jackal"}}, "properties": {
		"ferret": {"description": "a \u0067ibbon", "anyOf": [{"enum": ["hyena", 3]}]},
		"description": {"type": "array", "items": {"properties": {"impala": {}}}}}}`)
	catalog := indexOf(wanted, tool("other: Does nothing."))
	for word, field := range map[string]string{
		"aardvark": "server", "badgers": "name", "cheetah": "summary", "dingo": "description", "ermine": "keywords",
		"ferret": "parameters", "gibbon": "parameters", "hyena": "parameters", "impala": "parameters", "jackal": "parameters",
	} {
		hits := catalog.Search(word, Options{Explain: true}).Hits
		if len(hits) == 0 ||
			!slices.ContainsFunc(hits[0].Why, func(c Contribution) bool { return c.Word == word && c.Field == field }) {
			t.Errorf("%q gives %+v, want it found by its %s", word, hits, field)
		}
	}
	if unmatched := catalog.Search("array properties", Options{}).Unmatched; len(unmatched) != 2 {
		t.Errorf("the schema's own keywords are indexed: only %q are unmatched", unmatched)
	}
}

func TestWordsThatEveryToolCouldHaveMatchNothing(t *testing.T) {
	catalog := catalogOf("mcp__billing__refund: Return a payment.", "mcp__lights__dim: Lower a lamp.", "add_a_tag: Label a note.")
	for _, query := range []string{"mcp billing", "a refund", "I need the refund, please"} {
		if listed, _ := catalog.find(query); !slices.Equal(listed, []string{"mcp__billing__refund"}) {
			t.Errorf("%q lists %q", query, listed)
		}
	}
}

func TestUnmatchedHoldsTheWordsThatNoToolMentionsAsTyped(t *testing.T) {
	catalog := catalogOf(office...)
	for query, want := range map[string][]string{
		"send an email with Thunderbird":       {"Thunderbird"},
		"Gitea issue, gitea branches":          {"Gitea"},
		"create an issue in YouTrack":          {"YouTrack"},
		"could you please delete my 2 events?": nil,
		"mcp__sky__get_forecast":               nil,
		"請幫我發送郵件":                              nil,
		"發送郵件和發票":                              {"發票"},
		"魑魅的天气":                                {"魑魅"},
		"weather Москва":                       {"Москва"},
		"?!":                                   nil,
	} {
		if got := catalog.Search(query, Options{}).Unmatched; !slices.Equal(got, want) {
			t.Errorf("%q: unmatched %q, want %q", query, got, want)
		}
	}
}

func TestOneCatalogsWordsNeverReachAnother(t *testing.T) {
	catalogOf("secret_tool: Launch the zeppelin.").find("zeppelin")
	result := catalogOf(office...).Search("zeppelin", Options{})
	if !slices.Equal(result.Unmatched, []string{"zeppelin"}) {
		t.Errorf("got %+v", result)
	}
}
