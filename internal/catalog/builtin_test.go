package catalog

import (
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/config"
)

func TestBuiltinCategoryByName(t *testing.T) {
	for want, tools := range map[string]string{
		"files":        "read read_image write edit apply_patch glob grep working_directory listDirectories 读取文件",
		"shell":        "bash pwsh job_kill pty_open run_command RunPowerShell",
		"web":          "web_search web_fetch fetch_url HTTPRequest",
		"browser":      "browser_take_screenshot browser_file_upload playwright_save_pdf",
		"desktop":      "computer_use mouse_click read_clipboard",
		"github":       "github_create_issue listGitHubFiles git_commit create_pull_request",
		"documents":    "read_pdf_file office_to_pdf PDFReader",
		"data":         "run_sql query_database csv_file_stats",
		"agents":       "subagent_fork wait_agent todo_write schedule_create cordis_inspect_list",
		"images":       "generate_image image_to_file",
		"integrations": "jira_create_issue gitlab_list_repository_commits slack_upload_image_file send_email read_mcp_resource",
		otherCategory:  "get_weather create_issue digital_profile",
	} {
		for name := range strings.FieldsSeq(tools) {
			if got := builtinCategoryOf(name, ""); got != want {
				t.Errorf("%s is in %s, want %s", name, got, want)
			}
		}
	}
}

func TestBuiltinCategoryByDescription(t *testing.T) {
	for _, c := range [][3]string{
		{"create_issue", "Create an issue in a Jira project.", "integrations"},
		{"create_issue", "Open an issue in a GitHub repository.", "github"},
		{"web_search", "Search for files, PDFs and images.", "web"},
		{"get_weather", "Fetch the forecast. Fetch it daily.", otherCategory},
		{"lookup", "在数据库中查找记录", "data"},
		{"", strings.Repeat("\xe4", 1<<20), otherCategory},
	} {
		if got := builtinCategoryOf(c[0], c[1]); got != c[2] {
			t.Errorf("%s (%.40s) is in %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestEveryCoreToolHasAHome(t *testing.T) {
	for _, pattern := range config.CoreTools {
		if name := strings.Replace(pattern, "*", "list", 1); builtinCategoryOf(name, "") == otherCategory {
			t.Errorf("%s has no category", name)
		}
	}
}

func TestEachWordHasOneBuiltinCategory(t *testing.T) {
	seen := map[string]bool{}
	for _, signs := range vocabulary {
		if !slices.Contains(builtinCategories, signs.category) {
			t.Errorf("%s is not built in", signs.category)
		}
		for word := range strings.FieldsSeq(signs.products + " " + signs.subjects + " " + signs.hints) {
			var found string
			clues().eachClue(word, func(c clue, _ bool) { found += c.word })
			if seen[word] || found != word {
				t.Errorf("%s is repeated or cannot be found", word)
			}
			seen[word] = true
		}
	}
}

func BenchmarkOf(b *testing.B) {
	description := strings.Repeat("Create an issue in the tracker, with a title and attached files. ", 5)
	for b.Loop() {
		builtinCategoryOf("tracker_create_issue", description)
	}
}
