package cpu

import "github.com/c5xsim/c5xsim/cpu/isa"

// tariffs condenses the cycle tables of SPRU056D chapter 6, whose pages the comments give.
// docs/cpu.md lists the misprinted cells and how they are read.
var tariffs = [...]tariff{
	isa.ClassI: { // 6-28
		once:     []price{{always, 0, 1, 0}},
		repeated: []price{{always, 1, 0, 0}},
	},
	isa.ClassIIA: { // 6-31
		once:     []price{{always, 0, 1, 0}, {firstWithCode, 0, 2, 0}, {firstOffChip, 0, 1, 1}},
		repeated: []price{{always, 1, 0, 0}, {firstWithCode, 1, 1, 0}, {firstOffChip, 1, 0, 1}},
	},
	isa.ClassIIB: { // 6-122
		once:     []price{{always, 0, 1, 0}, {firstOffChip, 0, 1, 1}},
		repeated: []price{{always, 1, 0, 0}, {firstOffChip, 1, 0, 1}},
	},
	isa.ClassIII: { // 6-31
		once: []price{{always, 0, 2, 0}},
	},
	isa.ClassIVA: { // 6-223
		once:     []price{{always, 0, 1, 0}, {firstWithCode, 0, 2, 0}, {firstOffChip, 0, 2, 2}},
		repeated: []price{{always, 1, 0, 0}, {firstWithCode, 1, 2, 0}, {firstOffChip, 2, 0, 2}},
	},
	isa.ClassIVB: { // 6-225
		once:     []price{{always, 0, 1, 0}, {firstOffChip, 0, 2, 2}},
		repeated: []price{{always, 1, 0, 0}, {firstOffChip, 2, 0, 2}},
	},
	isa.ClassV: { // 6-48
		once: []price{{always, 0, 1, 0}, {firstWithCode, 0, 3, 0}, {firstOffChip, 0, 2, 3}},
		repeated: []price{
			{always, 1, 0, 0}, {firstSARAM, 2, -2, 0}, {firstWithCode, 2, 1, 0},
			{firstOffChip, 4, -2, 3},
		},
	},
	isa.ClassVI: { // 6-48
		once: []price{{always, 0, 2, 0}, {firstOffChip, 0, 3, 3}},
		repeated: []price{
			{always, 1, 1, 0}, {firstSARAM, 2, -1, 0}, {firstWithCode, 2, 2, 0},
			{firstOffChip, 4, -1, 3},
		},
	},
	isa.ClassVIIa: { // 6-97
		once:     []price{{always, 0, 2, 0}, {firstWithCode, 0, 3, 0}, {firstOffChip, 0, 2, 1}},
		repeated: []price{{always, 1, 1, 0}, {firstWithCode, 1, 2, 0}, {firstOffChip, 1, 1, 1}},
	},
	isa.ClassVIIb: { // 6-251
		once: []price{{always, 0, 2, 0}, {firstWithCode, 0, 3, 0}, {firstOffChip, 0, 3, 2}},
	},
	isa.ClassVIII: { // 6-58
		once: []price{{always, 0, 4, 0}},
	},
	isa.ClassIX: { // 6-60
		once: []price{{always, 0, 2, 0}},
	},
	isa.ClassX: { // 6-203
		once: []price{{always, 0, 4, 0}},
	},
	isa.ClassXI: { // 6-205
		once: []price{{always, 0, 2, 0}},
	},
	isa.ClassXII: { // 6-67
		once: []price{{always, 0, 3, 0}, {secondWithCode, 0, 4, 0}, {secondOffChip, 0, 4, 2}},
		repeated: []price{
			{always, 1, 2, 0}, {secondWithCode, 1, 4, 0}, {together, 2, 0, 0},
			{allTogether, 2, 2, 0}, {secondOffChip, 2, 2, 0}, {firstOffChip | secondOffChip, 4, 0, 2},
		},
	},
	isa.ClassXIII: { // 6-67
		once: []price{{always, 0, 2, 0}, {secondWithCode, 0, 3, 0}, {secondOffChip, 0, 3, 2}},
		repeated: []price{
			{always, 1, 1, 0}, {secondWithCode, 1, 3, 0}, {together, 2, -1, 0},
			{allTogether, 2, 1, 0}, {secondOffChip, 2, 1, 0}, {firstOffChip | secondOffChip, 4, -1, 2},
		},
	},
	isa.ClassXIV: { // 6-76
		once: []price{{always, 0, 3, 0}, {secondWithCode, 0, 4, 0}, {secondOffChip, 0, 4, 2}},
		repeated: []price{
			{always, 1, 2, 0}, {secondWithCode, 1, 4, 0}, {together, 2, 0, 0},
			{allTogether, 2, 2, 0}, {secondOffChip, 2, 2, 0}, {firstOffChip | secondOffChip, 4, 0, 2},
		},
	},
	isa.ClassXV: { // 6-76
		once: []price{{always, 0, 2, 0}, {secondWithCode, 0, 3, 0}, {secondOffChip, 0, 3, 2}},
		repeated: []price{
			{always, 1, 1, 0}, {secondWithCode, 1, 3, 0}, {together, 2, -1, 0},
			{allTogether, 2, 1, 0}, {secondOffChip, 2, 1, 0}, {firstOffChip | secondOffChip, 4, -1, 2},
		},
	},
	isa.ClassXVI: { // 6-73
		once: []price{
			{always, 0, 2, 0}, {firstWithCode, 0, 3, 0}, {firstOffChip, 0, 2, 1},
			{secondWithCode, 0, 3, 0}, {allTogether, 0, 4, 0}, {secondOffChip, 0, 3, 1},
			{secondOffChip | firstWithCode, 0, 4, 0}, {firstOffChip | secondOffChip, 0, 3, 2},
		},
		repeated: []price{
			{always, 1, 1, 0}, {firstWithCode, 1, 2, 0}, {firstOffChip, 1, 1, 1},
			{secondWithCode, 1, 2, 0}, {together, 2, -1, 0}, {allTogether, 2, 1, 0},
			{secondOffChip, 2, 1, 1}, {secondOffChip | firstWithCode, 2, 2, 0}, {firstOffChip | secondOffChip, 4, -1, 2},
		},
	},
	isa.ClassXVII: { // 6-271
		once: []price{{always, 0, 3, 0}, {secondWithCode, 0, 4, 0}, {secondOffChip, 0, 4, 2}},
		repeated: []price{
			{always, 1, 2, 0}, {secondWithCode, 1, 4, 0}, {together, 2, 0, 0},
			{allTogether, 2, 2, 0}, {secondOffChip, 2, 2, 2}, {firstOffChip | secondOffChip, 4, 0, 2},
		},
	},
	isa.ClassXVIII: { // 6-274
		once: []price{{always, 0, 3, 0}, {secondWithCode, 0, 4, 0}, {secondOffChip, 0, 4, 1}},
		repeated: []price{
			{always, 1, 2, 0}, {secondWithCode, 1, 3, 0}, {together, 2, 0, 0},
			{allTogether, 2, 1, 0}, {secondOffChip, 2, 2, 1}, {firstOffChip | secondOffChip, 4, 0, 1},
		},
	},
	isa.ClassXIX: { // 6-149
		once:     []price{{always, 0, 3, 0}, {together, 0, 4, 0}, {firstOffChip | secondOffChip, 0, 4, 0}},
		repeated: []price{{always, 1, 2, 0}, {together, 2, 2, 0}, {firstOffChip | secondOffChip, 2, 2, 0}},
	},
	isa.ClassXX: { // 6-162
		once:     []price{{always, 0, 2, 0}, {together, 0, 3, 0}, {firstOffChip | secondOffChip, 0, 3, 0}},
		repeated: []price{{always, 1, 1, 0}, {together, 2, 1, 0}, {firstOffChip | secondOffChip, 2, 1, 0}},
	},
	isa.ClassXXI: { // 6-153
		once: []price{
			{always, 0, 3, 0}, {together, 0, 4, 0}, {allTogether, 0, 5, 0},
			{firstOffChip | secondOffChip, 0, 4, 0},
		},
		repeated: []price{
			{always, 1, 2, 0}, {secondSARAM, 2, 0, 0}, {secondWithCode, 2, 2, 0},
			{together, 3, 0, 0}, {allTogether, 3, 2, 0}, {firstOffChip | secondOffChip, 2, 2, 0},
		},
	},
	isa.ClassXXII: { // 6-158
		once: []price{
			{always, 0, 2, 0}, {together, 0, 3, 0}, {allTogether, 0, 4, 0},
			{firstOffChip | secondOffChip, 0, 3, 0},
		},
		repeated: []price{
			{always, 1, 1, 0}, {secondSARAM, 2, -1, 0}, {secondWithCode, 2, 1, 0},
			{together, 3, -1, 0}, {allTogether, 3, 1, 0}, {firstOffChip | secondOffChip, 2, 1, 0},
		},
	},
	isa.ClassXXIII: { // 6-130
		once: []price{
			{always, 0, 2, 0}, {firstWithCode, 0, 3, 0}, {firstOffChip, 0, 2, 1},
			{secondOffChip, 0, 3, 2}, {secondOffChip | firstWithCode, 0, 4, 0}, {firstOffChip | secondOffChip, 0, 3, 3},
		},
		repeated: []price{
			{always, 2, 0, 0}, {firstWithCode, 2, 1, 0}, {firstOffChip, 2, 0, 1},
			{secondOffChip, 3, 0, 3}, {secondOffChip | firstWithCode, 3, 1, 0}, {firstOffChip | secondOffChip, 4, -1, 3},
		},
	},
	isa.ClassXXIV: { // 6-243
		once: []price{
			{always, 0, 2, 0}, {secondWithCode, 0, 3, 0}, {secondOffChip, 0, 3, 2},
			{firstOffChip, 0, 3, 1}, {firstOffChip | secondWithCode, 0, 4, 0}, {firstOffChip | secondOffChip, 0, 4, 2},
		},
		repeated: []price{
			{always, 2, 0, 0}, {secondOffChip, 3, 0, 3}, {firstOffChip, 2, 0, 1},
			{secondWithCode, 2, 2, 0}, {firstOffChip | secondOffChip, 5, -2, 3},
		},
	},
	isa.ClassXXV: { // 6-191
		once:     []price{{always, 0, 3, 2}, {firstWithCode, 0, 4, 0}, {firstOffChip, 0, 3, 3}},
		repeated: []price{{always, 3, 0, 3}, {firstWithCode, 3, 1, 0}, {firstOffChip, 5, -2, 3}},
	},
	isa.ClassXXVI: { // 6-109
		once:     []price{{always, 0, 2, 1}, {secondWithCode, 0, 3, 0}, {secondOffChip, 0, 3, 3}},
		repeated: []price{{always, 2, 0, 1}, {secondWithCode, 2, 2, 0}, {secondOffChip, 4, -1, 3}},
	},
	isa.ClassXXVII: { // 6-124
		once:     []price{{always, 0, 2, 0}, {firstWithCode, 0, 3, 0}, {firstOffChip, 0, 2, 1}},
		repeated: []price{{always, 2, 0, 0}, {firstWithCode, 2, 1, 0}, {firstOffChip, 2, 0, 1}},
	},
	isa.ClassXXVIII: { // 6-124
		once: []price{{always, 0, 2, 0}},
	},
	isa.ClassXXIX: { // 6-214
		once: []price{{always, 0, 2, 0}},
	},
}
