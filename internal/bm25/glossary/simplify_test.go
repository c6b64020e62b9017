package glossary

import (
	"strings"
	"testing"
)

func TestSimplify(t *testing.T) {
	for text, want := range map[string]string{
		"":                "",
		"查詢資料庫":           "查询资料库",
		"發送郵件 to Bob, 謝謝": "发送邮件 to Bob, 谢谢",
		"頭髮與發現":           "头发与发现",
		"著名的覆盖率":          "著名的覆盖率",
		"かな 한글 𠮷":         "かな 한글 𠮷",
	} {
		if got := Simplify(text); got != want {
			t.Errorf("Simplify(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSimplifyAllocatesNothingForSimplifiedText(t *testing.T) {
	const text = "查询 database 里的数据"
	var got string
	if n := testing.AllocsPerRun(10, func() { got = Simplify(text) }); n != 0 || got != text {
		t.Errorf("got %q with %v allocations", got, n)
	}
}

func TestTraditionalWordsReachEnglish(t *testing.T) {
	for word, want := range map[string]string{
		"檔案": "file", "資料夾": "folder", "伺服器": "server", "程式碼": "code",
		"搜尋": "search", "網路": "network", "軟體": "software", "影片": "video",
		"資料庫": "database", "帳號": "account", "回覆": "reply", "螢幕": "screen",
	} {
		got := Segment(Simplify(word))
		if len(got) != 1 || got[0].English == nil || got[0].English[0] != want {
			t.Errorf("%s gave %v, want %s", word, got, want)
		}
	}
}

func TestCharacterTableIsWellFormed(t *testing.T) {
	seen := map[rune]bool{}
	for pair := range strings.FieldsSeq(traditionalPairs) {
		chars := []rune(pair)
		if len(chars) != 2 || !hanWord.MatchString(pair) {
			t.Fatalf("%q is not two Han characters", pair)
		}
		if seen[chars[0]] {
			t.Errorf("%c is listed twice", chars[0])
		}
		seen[chars[0]] = true
		if simplifyRune(chars[1]) != chars[1] || chars[0] == chars[1] {
			t.Errorf("%s does not end in a Simplified character", pair)
		}
	}
}
