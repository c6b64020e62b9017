package choice

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/bm25/vectors"
	"dsh-tool-search/internal/names"
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// These lists were written by a model.
var (
	// knownServices are products whose tools can't stand in for another's.
	knownServices = wordSet(`
		github gitlab bitbucket gitea gitee gerrit jenkins circleci buildkite teamcity argocd vercel netlify heroku cloudflare
		jira confluence youtrack redmine asana trello clickup todoist basecamp notion airtable coda obsidian evernote onenote miro figma canva
		slack discord telegram whatsapp wechat wecom feishu lark dingtalk mattermost twilio sendgrid mailchimp gmail outlook
		dropbox onedrive sharepoint gdrive excel powerpoint
		postgres postgresql mysql mariadb sqlite mssql mongodb mongo redis cassandra dynamodb elasticsearch opensearch clickhouse
		snowflake bigquery databricks duckdb neo4j supabase firebase kafka rabbitmq pinecone qdrant airflow
		aws azure gcp s3 ec2 docker kubernetes k8s kubectl terraform ansible
		sentry datadog grafana prometheus splunk pagerduty opsgenie newrelic kibana sonarqube snyk posthog mixpanel
		salesforce hubspot zendesk freshdesk intercom servicenow stripe paypal shopify quickbooks xero okta auth0 docusign calendly
		wordpress webflow contentful spotify twitter linkedin instagram facebook`)
	// ambiguousServices are plain words too, so they count only beside one of workItems.
	ambiguousServices = wordSet(`linear teams zoom monday shortcut signal`)
	workItems         = wordSet(`issue issues ticket tickets task tasks project projects board message messages channel channels meeting meetings`)
	// suites are makers of many products, so they count only beside one of suiteApps.
	suites    = wordSet(`google microsoft apple`)
	suiteApps = wordSet(`calendar drive sheets slides contacts mail reminders`)
	// topicWords make a service the topic of a query, as in "stripe docs", which any tool may serve.
	topicWords = wordSet(`docs documentation navigate browse url website webpage web news stock logo icon icons screenshot`)
)

// service is a product that a query names as the place where the work is to be done.
type service struct {
	bm25.Word
	// servers are the MCP servers that serve it.
	servers []string
	// holders are the other tools that mention it.
	holders []int
}

// servicesIn finds the known services in a short query, and an unknown word that opens it before a
// verb, as in "acme create issue".
func (s *search) servicesIn(found bm25.Result) []service {
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(found.Words, func(w bm25.Word) bool { return set[w.Text] })
	}
	if len(found.Words) > longestPart+1 || has(topicWords) {
		return nil
	}
	var services []service
	for i, word := range found.Words {
		if typed := strings.ToLower(word.Typed); knownServices[typed] {
			word.Text = typed // As typed, it is no misspelling of a word that some tool has.
		}
		opensUnknown := i == 0 && len(found.Words) > 2 && bm25.EffectOf(found.Words[1].Text) != bm25.Unstated &&
			slices.Contains(found.Unmatched, word.Typed) && !vectors.IsWord(word.Text) && strings.EqualFold(word.Typed, word.Text)
		if knownServices[word.Text] || ambiguousServices[word.Text] && has(workItems) || suites[word.Text] && has(suiteApps) || opensUnknown {
			services = append(services, s.serviceOf(word))
		}
	}
	return services
}

// serviceOf prefers the servers that have the service in a name to those that merely mention it.
func (s *search) serviceOf(word bm25.Word) service {
	found := service{Word: word, holders: s.index.Mentioning(word.Text, s.instructions)}
	var mentioning []string
	for _, tool := range found.holders {
		name := s.tools.Names[tool]
		server := names.Server(name)
		if server == "" || slices.Contains(found.servers, server) {
			continue
		}
		if strings.Contains(strings.ToLower(name), word.Text) {
			found.servers = append(found.servers, server)
		} else if !slices.Contains(mentioning, server) {
			mentioning = append(mentioning, server)
		}
	}
	if found.servers == nil {
		found.servers = mentioning
	}
	return found
}

// serves reports whether a tool belongs to one of the probe's services, or the probe has none.
func (s *search) serves(p *probe, hit *bm25.Hit) bool {
	server := s.index.Server(hit.Index)
	for _, service := range p.services {
		if slices.Contains(service.servers, server) || slices.Contains(service.holders, hit.Index) {
			return true
		}
		// With no server of that name a synonym will do, such as "spreadsheet" for Excel.
		at := slices.IndexFunc(p.Words, func(w bm25.Word) bool { return w.Text == service.Text })
		if service.servers == nil && at >= 0 && hit.Headed.Has(at) {
			return true
		}
	}
	return len(p.services) == 0 || s.inCategory(hit.Index)
}
