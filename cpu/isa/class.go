package isa

// Class is a cycle class of SPRU056D appendix B. The forms of one class cost the same.
type Class uint8

// The cycle classes. XXVIII and XXIX continue the manual's numbering for short immediates.
const (
	ClassI Class = iota
	ClassIIA
	ClassIIB
	ClassIII
	ClassIVA
	ClassIVB
	ClassV
	ClassVI
	ClassVIIa
	ClassVIIb
	ClassVIII
	ClassIX
	ClassX
	ClassXI
	ClassXII
	ClassXIII
	ClassXIV
	ClassXV
	ClassXVI
	ClassXVII
	ClassXVIII
	ClassXIX
	ClassXX
	ClassXXI
	ClassXXII
	ClassXXIII
	ClassXXIV
	ClassXXV
	ClassXXVI
	ClassXXVII
	ClassXXVIII
	ClassXXIX
)
