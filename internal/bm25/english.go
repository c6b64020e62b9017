package bm25

import (
	"strings"
	"sync"
)

// stopWords say nothing of what a tool does. On, off, up, down, in and out do: turn_on, log_out.
var stopWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		a an the this that these those some any such each both either another
		i me my mine myself we us our ours you your yours he him his she her it its they them their
		am is are was were be been being do does did doing have has had having
		can could may might must shall should will would
		s t m d ll re ve don doesn didn isn aren
		and or but nor so if then than as because while whether also too very just really
		of for to at by with from into onto about via per
		what which who whom whose when where why how there here
		please kindly thanks thank hi hey want wants wanted need needs needed like let
		something anything mcp`) {
		set[word] = true
	}
	return set
})

// IsStopWord reports whether a lower-case word is left out of searches.
func IsStopWord(word string) bool { return stopWords()[word] }

// synonymGroups are words that tool authors use for one another. A word may be in several groups.
const synonymGroups = `
	create add new make insert
	create generate build produce
	delete remove erase drop destroy
	update edit modify change alter
	get fetch retrieve read obtain
	get show display view
	list show enumerate
	search find lookup query
	run execute exec invoke
	start launch begin
	stop terminate kill halt
	send post publish
	save write store
	copy duplicate clone
	convert transform
	calculate compute calc
	check verify validate
	buy purchase order
	book reserve reservation
	analyze analyse analysis
	summarize summarise summary
	recommend suggest recommendation
	merge combine
	directory folder dir
	image picture photo img
	movie film
	song music track
	email mail
	message msg
	issue ticket bug
	event meeting appointment
	document doc
	documentation docs
	repository repo
	database db
	configuration config settings
	information info details
	application app
	authentication auth login signin
	environment env
	statistics stats
	kubernetes k8s
	presentation ppt pptx powerpoint slides
	spreadsheet excel xlsx workbook worksheet
	chart plot graph
	website webpage site url
	web internet online
	shell terminal bash
	cryptocurrency crypto
	price cost
	latest recent newest
	car vehicle
	paper article
	postgres postgresql
	javascript js
	markdown md
	dialog popup modal alert
	remember memory memorize recall
	append add
	error exception crash failure
	comment reply remark
	history log
	user member person people
	task todo
	schedule calendar agenda
	sheet worksheet tab
	heading header title
	navigate goto visit
	scrape crawl
	evaluate eval execute
	upload attach
	export download
	dependency package library
	permission access role
	tag label
	location place address
	route directions
	word docx`

// abbreviations of two letters stand for several words, which a query is read as holding too.
var abbreviations = map[string]string{
	"pr": "pull request", "mr": "merge request", "dm": "direct message", "vm": "virtual machine", "tz": "time zone",
	"kb": "knowledge base", "kv": "key value", "fx": "exchange rate",
}

// synonyms maps a word's term to the terms of the other words in its groups.
var synonyms = sync.OnceValue(func() map[term][]term {
	others := map[term][]term{}
	for line := range strings.Lines(synonymGroups) {
		var group []term
		for word := range strings.FieldsSeq(line) {
			group = append(group, termOf(stem(word)))
		}
		for _, t := range group {
			for _, other := range group {
				if other != t {
					others[t] = append(others[t], other)
				}
			}
		}
	}
	return others
})
