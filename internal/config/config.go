// Package config reads the settings of the tool-search row. schema.json holds
// every key with its default and its rules.
package config

import (
	"bytes"
	"encoding/json"
	"time"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Config is a valid set of settings, with the defaults filled in.
// docs/configuration.md explains each key.
type Config struct {
	AlwaysVisible                   names.Patterns      `json:"alwaysVisible"`
	RespectAlwaysVisible            bool                `json:"respectAlwaysVisible"`
	InitialToolsEnabled             bool                `json:"initialToolsEnabled"`
	AlwaysAllowPresetTools          bool                `json:"alwaysAllowPresetTools"`
	FrameworkRetained               names.Patterns      `json:"frameworkRetained"`
	HideAbove                       int                 `json:"hideAbove"`
	Learn                           bool                `json:"learn"`
	MaxResults                      int                 `json:"maxResults,omitempty"`
	MaxQueryChars                   int                 `json:"maxQueryChars"`
	LoadOnSearch                    bool                `json:"loadOnSearch"`
	TolerantLoadProtected           bool                `json:"tolerantLoadProtected"`
	Delivery                        string              `json:"delivery"`
	PtcCompatibility                bool                `json:"ptcCompatibility"`
	RequireTrustedEpoch             bool                `json:"requireTrustedEpoch"`
	RequireTrustedEpochForSubagents bool                `json:"requireTrustedEpochForSubagents"`
	CategoryConfig                  map[string]Category `json:"categoryConfig"`
	ToolKeywords                    map[string][]string `json:"toolKeywords"`
	Budgets                         Budgets             `json:"budgets,omitzero"`
	Locale                          string              `json:"locale"`
}

// Category retitles a category, or defines one by name patterns.
type Category struct {
	Title             string         `json:"title,omitempty"`
	CapabilitySummary string         `json:"capabilitySummary,omitempty"`
	Tools             names.Patterns `json:"tools,omitempty"`
	Keywords          []string       `json:"keywords,omitempty"`
}

// Budgets are optional limits. Zero means no limit.
type Budgets struct {
	MaxActiveTools       int `json:"maxActiveTools,omitempty"`
	MaxActiveSchemaBytes int `json:"maxActiveSchemaBytes,omitempty"`
	MaxLoadBatch         int `json:"maxLoadBatch,omitempty"`
	MaxListLimit         int `json:"maxListLimit,omitempty"`
	MaxSearchLimit       int `json:"maxSearchLimit,omitempty"`
	MaxListResultBytes   int `json:"maxListResultBytes,omitempty"`
	MaxSearchResultBytes int `json:"maxSearchResultBytes,omitempty"`
	MaxQueryCodePoints   int `json:"maxQueryCodePoints,omitempty"`
	MaxSkillBytesPerLoad int `json:"maxSkillBytesPerLoad,omitempty"`
}

// Parse reads a row's settings; empty or null ones give the defaults. With
// faults it returns the defaults too, but in the locale that the settings ask
// for, so that the faults can be told in that language.
func Parse(raw json.RawMessage) (Config, Faults) {
	var config Config
	mustDecode(Defaults(), &config)
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 || string(raw) == "null" {
		return config, nil
	}
	var settings any
	_ = json.Unmarshal(raw, &settings) // Check reports settings that are not JSON
	if broken := validator().Check(raw, time.Hour); len(broken) > 0 {
		if locale := child(settings, "locale"); rules().Properties["locale"].offers(locale) {
			config.Locale, _ = locale.(string)
		}
		return config, explain(broken, settings)
	}
	// Encoding again turns 5.0, an integer to JSON Schema, into one for Go.
	mustDecode([]byte(text.JSON(settings)), &config)
	return config, nil
}

// mustDecode is for values that the schema has vouched for.
func mustDecode(raw []byte, into any) {
	if err := json.Unmarshal(raw, into); err != nil {
		panic(err)
	}
}
