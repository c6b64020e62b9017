package catalog

// How much a word says about a tool. A product outweighs any two subjects, so
// that slack_upload_image_file is an integration.
const (
	product = 8
	subject = 3
	hint    = 1
)

// vocabulary was written by a model. Words are singular and lower-case, Chinese
// ones have two or three characters, and each belongs to one category. tools
// are whole names of DSH's tools whose words say too little.
var vocabulary = []struct{ category, tools, products, subjects, hints string }{
	{
		category: "files",
		tools:    "read write edit present read_image str_replace_editor",
		products: "filesystem",
		subjects: "file directory directories folder dir fs glob grep ripgrep mkdir ls lsp unzip 文件 目录 文件夹",
		hints:    "path patch symlink zip archive rename 路径",
	},
	{
		category: "shell",
		tools:    "job_output job_list job_kill run_code load_workspace_dependencies",
		products: "bash pwsh powershell zsh tmux",
		subjects: "shell terminal pty ssh exec subprocess repl docker kubectl npm pip 终端 命令行",
		hints:    "command cmd process script stdout stdin python execute kill 命令 进程 脚本",
	},
	{
		category: "web",
		products: "tavily firecrawl duckduckgo bing baidu serpapi wikipedia arxiv",
		subjects: "web website webpage internet http curl crawl scrape rss dns whois 网页 网站 联网 互联网",
		hints:    "url fetch download online news google 网址 新闻",
	},
	{
		category: "browser",
		products: "browser playwright puppeteer selenium chrome chromium firefox devtools 浏览器",
		subjects: "dom cdp navigate",
		hints:    "tab click hover cookie selector page element",
	},
	{
		category: "desktop",
		products: "desktop applescript xdotool 桌面",
		subjects: "computer mouse keyboard clipboard screen gui hotkey keystroke 鼠标 键盘 剪贴板 屏幕",
		hints:    "window screenshot cursor macos 窗口 截图",
	},
	{
		category: "github",
		products: "github gh",
		subjects: "git gist repo repository repositories pr rebase",
		hints:    "commit branch branches pull",
	},
	{
		category: "documents",
		products: "pdf docx pptx xlsx powerpoint excel epub",
		subjects: "document doc docs office slide presentation spreadsheet workbook worksheet markdown latex ppt 文档 幻灯片 表格",
		hints:    "word sheet paragraph note notebook 笔记",
	},
	{
		category: "data",
		products: "sql sqlite postgres postgresql mysql mongodb mongo redis duckdb bigquery snowflake clickhouse elasticsearch 数据库",
		subjects: "database db csv dataset dataframe parquet json jq analytics statistic chart 统计 图表 数据集",
		hints:    "data table column row plot metric 数据",
	},
	{
		category: "agents",
		tools: `ask_user_question skill todo_write get_goal create_goal update_goal exit_plan_mode send_message workflow ralph
			schedule_create schedule_list schedule_update schedule_delete`,
		products: "subagent 子代理 智能体",
		subjects: "agent teammate delegate skill cordis 技能",
		hints:    "goal todo plan memory workflow session team spawn 记忆 待办",
	},
	{
		category: "images",
		products: "dalle midjourney",
		subjects: "image img photo picture png jpg jpeg svg gif ocr thumbnail vision 图片 图像 照片",
		hints:    "draw crop resize icon diagram video 绘制",
	},
	{
		category: "integrations",
		products: `jira confluence slack discord telegram whatsapp notion asana trello gitlab bitbucket gitee gmail outlook
			gdrive dropbox onedrive sharepoint salesforce hubspot zendesk stripe shopify paypal twilio figma airtable sentry
			datadog pagerduty aws azure gcp s3 feishu lark dingtalk wechat wecom spotify youtube twitter reddit linkedin
			飞书 钉钉 微信`,
		subjects: "mcp email mail calendar sms webhook crm oauth integration linear 邮件 日历 短信",
		hints:    "ticket channel inbox invoice drive",
	},
}
