package glossary

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func pieces(han string) []string {
	var texts []string
	for _, term := range Segment(han) {
		texts = append(texts, term.Text)
	}
	return texts
}

func TestSegmentCutsAtWords(t *testing.T) {
	for _, want := range []string{
		"",
		"帮我 查 一下 明天 的 天气",
		"删除 文件夹",
		"列出 所有 拉取请求",
		"查询 数据库 中 的 表",
		"发 邮件 给 客户",
		"请求 和 响应",
		"项目 的 地址",
		"错误 出现 在 日志 中",
		"获取 图片 中 文字",
		"删除 所有人 的 权限",
		"搜索 饕 餮 图片",
	} {
		if got := strings.Join(pieces(strings.ReplaceAll(want, " ", "")), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSegmentGlossesOnlyKnownWords(t *testing.T) {
	want := []Term{{"请", nil}, {"删除", []string{"delete", "remove"}}, {"饕", nil}}
	got := Segment("请删除饕")
	if !slices.EqualFunc(got, want, func(a, b Term) bool {
		return a.Text == b.Text && slices.Equal(a.English, b.English) && (a.English == nil) == (b.English == nil)
	}) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSegmentLosesNothing(t *testing.T) {
	part := rapid.SampledFrom([]string{"文", "件", "夹", "数据", "库", "的", "饕", "𠮷", "a", "\xff", "\xe6\x96"})
	text := rapid.SliceOfN(part, 0, 80)
	for seed := range 500 {
		han := strings.Join(text.Example(seed), "")
		got := pieces(han)
		if strings.Join(got, "") != han || slices.Contains(got, "") {
			t.Fatalf("%q became %q", han, got)
		}
	}
}

func BenchmarkSegment(b *testing.B) {
	const han = "获取指定仓库中所有拉取请求的详细信息并按创建时间排序"
	b.SetBytes(int64(len(han)))
	for b.Loop() {
		Segment(han)
	}
}
