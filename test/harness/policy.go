package harness

// A Policy is another plugin's say over tool calls. Each field lists tool names.
type Policy struct {
	// Ask needs the user's approval, which is given. Reject needs it too, and is turned down.
	Ask    []string `json:"ask,omitempty"`
	Reject []string `json:"reject,omitempty"`
	// Deny is refused in tools/pre-execute, and Guard by a guard.
	Deny  []string `json:"deny,omitempty"`
	Guard []string `json:"guard,omitempty"`
	// Block runs, and has its result blocked in tools/post-execute.
	Block []string `json:"block,omitempty"`
}

// A PolicyLog holds the tool names that each stage was asked about, in order.
type PolicyLog struct {
	PreExecute  []string
	Approval    []string
	Guard       []string
	PostExecute []string
}

// SetPolicy installs or replaces the policy, and empties its log. The zero Policy only watches.
func (h *Host) SetPolicy(policy Policy) {
	h.t.Helper()
	h.do("setPolicy", Row{"policy": policy}, nil)
}

// PolicyLog returns what the policy has been asked since SetPolicy.
func (h *Host) PolicyLog() PolicyLog {
	h.t.Helper()
	var log PolicyLog
	h.do("policyLog", Row{}, &log)
	return log
}
