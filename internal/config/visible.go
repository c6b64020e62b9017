package config

import "dsh-tool-search/internal/names"

// CoreTools are DSH's own tools, which nearly every task needs. A test keeps
// them equal to the schema's default for alwaysVisible.
var CoreTools = names.Patterns{
	"bash", "pwsh", "read", "read_image", "write", "edit", "apply_patch", "str_replace_editor", "glob",
	"grep", "working_directory", "ask_user_question", "present", "skill", "todo_write", "get_goal",
	"create_goal", "update_goal", "exit_plan_mode", "job_output", "job_list", "job_kill", "schedule_*",
	"web_search", "web_fetch", "subagent", "subagent_fork", "list_agents", "list_subagent_models",
	"send_message", "interrupt_agent", "wait_agent", "workflow", "ralph", "cordis_inspect*",
	"load_workspace_dependencies", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource",
}

// Visible reports whether the settings keep a tool visible from the first request.
func (c Config) Visible(name string) bool {
	if c.FrameworkRetained.Match(name) {
		return true
	}
	if !c.InitialToolsEnabled {
		return false
	}
	return c.AlwaysVisible.Match(name) || !c.RespectAlwaysVisible && CoreTools.Match(name)
}
