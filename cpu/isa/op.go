package isa

// Op names a form. A bare mnemonic is the form with a Memory operand, if there is one.
type Op uint8

// Undefined is the Op of a word that is no instruction.
const Undefined Op = 0

// The forms.
const (
	LACC Op = iota + 1
	LACCHigh
	ADD
	ADDHigh
	SUB
	SUBHigh
	ADDC
	ADDS
	ADDT
	SUBB
	SUBS
	SUBT
	SUBC
	ZALR
	LACL
	LACT
	XOR
	OR
	AND
	SACL
	SACH
	LAMM
	SAMM

	ADDShort
	LACLShort
	SUBShort
	LACCLong
	ADDLong
	SUBLong
	ANDLong
	ORLong
	XORLong
	ANDLongHigh
	ORLongHigh
	XORLongHigh

	ABS
	CMPL
	NEG
	SFL
	SFR
	ROL
	ROR
	ADDB
	ADCB
	ANDB
	ORB
	ROLB
	RORB
	SFLB
	SFRB
	SBB
	SBBB
	XORB
	CRGT
	CRLT
	EXAR
	SACB
	LACB
	SATH
	SATL
	BSAR
	NORM

	LAR
	LARShort
	LARLong
	SAR
	MAR
	NOP
	ADRK
	SBRK
	CMPR
	LDP
	LDPShort

	XPL
	XPLLong
	OPL
	OPLLong
	APL
	APLLong
	CPL
	CPLLong
	SPLK
	BIT
	BITT

	LTA
	LTP
	LT
	LTS
	LPH
	MPYA
	MPYS
	SQRA
	SQRS
	MPY
	MPYU
	LTD
	MPYShort
	MPYLong
	MAC
	MACD
	MADS
	MADD
	PAC
	APAC
	SPAC
	ZPR
	ZAP
	SPL
	SPH
	SPM

	DMOV
	BLDDFromLong
	BLDDToLong
	BLDDFromBlock
	BLDDToBlock
	BLPDFromLong
	BLPDFromBlock
	BLDP
	TBLR
	TBLW
	LMMR
	SMMR
	OUT
	IN

	B
	BD
	CALL
	CALLD
	BANZ
	BANZD
	BCND
	BCNDD
	CC
	CCD
	RETC
	RETCD
	RET
	RETD
	BACC
	BACCD
	CALA
	CALAD
	INTR
	TRAP
	NMI
	RETI
	RETE
	XC

	RPT
	RPTShort
	RPTLong
	RPTZ
	RPTB

	POP
	PUSH
	POPD
	PSHD
	LST0
	SST0
	LST1
	SST1
	ClearINTM
	SetINTM
	ClearOVM
	SetOVM
	ClearCNF
	SetCNF
	ClearSXM
	SetSXM
	ClearHM
	SetHM
	ClearTC
	SetTC
	ClearXF
	SetXF
	ClearC
	SetC
	IDLE
	IDLE2

	TRAPD
	ESTOP
	ESTPD
	EMRET
	ETRAP
	EMPSD
	EHWBS
	EHWBT

	// OpCount is one more than the greatest Op.
	OpCount
)
