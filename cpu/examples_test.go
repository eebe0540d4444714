package cpu_test

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
)

// timerInterrupt requests TINT one cycle after TIM reaches 0. Its handler stores its return address at 307h.
const timerInterrupt = "IPTR=1 IMR=8 INTM=0 p@808=be32 p@809=be3c p@80a=9007 p@80b=be3a "

// externalAndB0 has different routines at FE00h off the chip and in block B0. Each starts with INTR 9.
const externalAndB0 = "IPTR=1 p@fe00=be69 p@fe01=b901 p@fe02=b804 p@fe03=ef00 @101=b902 @102=b808 "

// blockThatClearsBRAF fills a trace exactly, so the next trace starts with the jump back to PASR.
var blockThatClearsBRAF = "ADD #1; ADD #2; " + strings.Repeat("NOP; ", cpu.MaxTraceSteps-3) + "APL #0FFFEh,PMST"

// examples supplements the cases in testdata. The expected values are model-derived from SPRU056D
// and from the choices in docs/cpu.md. Neighbours with the same code also run on each other's traces.
var examples = []example{
	// Loads and stores
	{"@300=8001", "LACC 0,4", "ACC=fff80010"},
	{"@300=8001 SXM=0", "LACC 0,4", "ACC=80010"},
	{"@300=8001", "LACL *", "ACC=8001"},
	{"@300=3f01", "ZALR 0", "ACC=3f018000"},
	{"@300=1376 TREG1=14", "LACT 0", "ACC=13760"},
	{"ACC=4208001", "SACH 0,1; SACL 1,7", "@300=841 @301=80"},
	{"ACC=12345678", "SAMM BMAR; NOP; LAMM BMAR", "ACC=5678"},
	{"@300=8001 TREG1=3", "LACC 0,16", "ACC=80010000"},
	{"@300=8001 TREG1=3", "LACL 0", "ACC=8001"},
	{"AR1=360 @60=1 @360=9 @370=8 @70=2", "LAMM *", "ACC=1"},
	{"AR1=370 @60=1 @360=9 @370=8 @70=2", "LAMM *", "ACC=2"},

	// Arithmetic at its limits
	{"@300=1", "ADD 0,16", "ACC=10000 C=0"},
	{"ACC=10000 @300=1 C=1", "SUB 0,16", "ACC=0 C=1"},
	{"ACC=40000001", "ABS", "ACC=40000001"},
	{"ACC=80000000 ACCB=1", "SBB", "ACC=7fffffff OV=1"},
	{"ACC=80000000 OVM=1", "SBBB", "ACC=80000000 OV=1"},

	// Arithmetic
	{"ACC=ffffffff", "ADD #1", "ACC=0 C=1 OV=0"},
	{"ACC=7fffffff", "ADD #1", "ACC=80000000 C=0 OV=1"},
	{"ACC=7fffffff OVM=1", "ADD #1", "ACC=7fffffff OV=1"},
	{"ACC=80000000 OVM=1", "SUB #1", "ACC=80000000 C=1 OV=1"},
	{"C=1 @300=1", "ADD 0,16", "ACC=10000 C=1"},
	{"ACC=20000 @300=1", "SUB 0,16", "ACC=10000 C=0"},
	{"ACC=ffffffff C=1", "ADDC 0", "ACC=0 C=1"},
	{"ACC=6 @300=6", "SUBB 0", "ACC=ffffffff C=0"},
	{"@300=f006 ACC=3", "ADDS 0", "ACC=f009"},
	{"ACC=41 @300=7", "RPT #15; SUBC 0", "ACC=20009"},
	{"ACC=80000000 OVM=1", "ABS", "ACC=7fffffff OV=1"},
	{"", "NEG", "ACC=0 C=1"},

	// The accumulator buffer
	{"ACC=1234 ACCB=2 C=1", "ADCB", "ACC=1237 C=0"},
	{"ACC=5 ACCB=ffffffff", "CRGT", "ACC=5 ACCB=5 C=1"},
	{"ACC=5 ACCB=ffffffff", "CRLT", "ACC=ffffffff C=0"},
	{"ACC=1 ACCB=2", "EXAR; SBB", "ACC=1 ACCB=1 C=1"},

	// Logic and shifts
	{"ACC=12345678 @300=ff", "AND 0", "ACC=78"},
	{"ACC=1", "OR #8111h,8; XOR #1,16; CMPL", "ACC=ff7feefe"},
	{"@300=ff00 DBMR=0ff0", "APL 0; XPL #0F00h,0", "@300=0 TC=1"},
	{"@300=8000", "BIT 0,0", "TC=1"},
	{"@300=5", "CPL #5,0", "TC=1"},
	{"ACC=b0001235", "SFR", "ACC=d800091a C=1"},
	{"ACC=b0001235 SXM=0", "BSAR 16", "ACC=b000"},
	{"ACC=80000000 ACCB=80000001 C=1", "ROLB", "ACC=1 ACCB=3 C=1"},
	{"ACC=ffff0000 TREG1=14", "SATH; SATL", "ACC=ffffffff"},
	{"ACC=100 AR1=0", "RPT #30; NORM *+; NOP; NOP", "ACC=40000000 AR1=16 TC=1"},

	// Multiplier
	{"@300=fffe @301=3 PM=1", "LT 0; MPY 1; PAC", "PREG=fffffffa ACC=fffffff4"},
	{"PREG=ffffff00 PM=3", "PAC", "ACC=fffffffc"},
	{"TREG0=ffff @300=ffff", "MPYU 0", "PREG=fffe0001"},
	{"ACC=5 PREG=f @300=62", "LTD 0", "ACC=14 TREG0=62 @301=62"},
	{"ACC=1f4 PREG=12c @300=f", "SQRA 0", "ACC=320 PREG=e1"},
	{"TRM=0 @300=1234", "LT 0", "TREG1=14 TREG2=4"},
	{"p@100=2 p@101=3 @300=a @301=64 AR1=301", "RPTZ #1; MACD 100h,*-; APAC", "ACC=e6 @301=a @302=64"},
	{"p@100=7fff p@101=7fff @300=7fff PM=1 OVM=1", "RPTZ #31; MAC 100h,*", "ACC=7fffffff OV=1"},
	{"PREG=1234ffff @300=5", "LPH 0", "PREG=5ffff"},
	{"TRM=0 @300=1234", "MADS 0", "TREG1=14 TREG2=4"},
	{"TRM=0 @300=1234", "MADD 0", "TREG1=14 TREG2=4"},
	{"TRM=0 @300=f @301=1", "LT 0; BITT 1", "TC=1"},
	{"TRM=0 @300=1234 @301=7", "LT 0; LDP #0; OPL #2,PMST; LDP #6; LT 1", "TREG0=7 TREG1=14"},
	{"TRM=0 ACC=3 @300=1234", "LT 0; SAMM TREG1; NOP; NOP", "TREG1=3"},
	{"TRM=0 ACC=3 @300=1234", "SAMM TREG1; LT 0; LAMM TREG1", "ACC=14"},

	// NORM
	{"ACC=1 AR1=301", "NORM *+,AR2; NOP; NOP", "AR1=302 ARP=2"},
	{"ACC=1 AR1=301 @301=2", "NORM *+; LACC *", "ACC=2"},
	{"ACC=1 AR2=0", "RPT #2; NORM *+,AR2; NOP; NOP", "AR1=301 AR2=2 ACC=8"},
	{"ACC=ffffffff AR1=0", "RPT #39; NORM *+; NOP; NOP", "ACC=80000000 AR1=1f"},
	{"ACC=10000000 AR1=0", "RPT #39; NORM *+; NOP; NOP", "ACC=40000000 AR1=2"},
	{"ACC=20000000 @300=1 @301=2", "RPT #1; NORM *+; LACC *", "ACC=1 AR1=301"},
	{"ACC=20000000 @300=1 @301=2", "RPT #2; NORM *+; LACC *", "ACC=2 AR1=301"},
	{"ACC=10 @302=2", "SAMM AR1; RPT 2; NORM *+; NOP; NOP", "AR1=13 ACC=80"},
	{"ACC=40000301 @300=1 @301=2", "SAMM AR1; NORM *+; LACC *", "ACC=1"},

	// Data moves in a loop that starts on the last word of on-chip RAM
	{"AR1=4ff BRCR=3 @4fc=1 @4fd=2 @4fe=3 @4ff=4", "RPTB l; DMOV *-; NOP; l: NOP", "@4fc=1 @4fd=1 @4fe=2 @4ff=3"},
	{"AR1=7f BRCR=2 @7d=1 @7e=2 @7f=3", "RPTB l; LTD *-; NOP; l: NOP", "@7d=1 @7e=1 @7f=2 TREG0=1"},
	{"OVLY=1 AR1=2bff BRCR=2 @2bfd=1 @2bfe=2 @2c00=9", "RPTB l; MACD 100h,*-; l: NOP", "@2bfe=1 @2bff=2 @2c00=9"},
	{"OVLY=1 AR1=1000 BRCR=2 @ffe=1 @fff=2 @1000=3", "RPTB l; MADD *-; NOP; l: NOP", "@fff=1 @1000=2 @1001=3"},

	// Addressing
	{"INDX=10", "MAR *0+; MAR *-,AR2", "AR1=30f ARP=2 ARB=1"},
	{"INDX=4", "RPT #2; MAR *BR0+", "AR1=306"},
	{"CBSR1=300 CBER1=302 CBCR=9", "RPT #3; LACC *+", "AR1=301"},
	{"NDX=0", "LAR AR0,#7", "INDX=7 ARCR=7"},
	{"ARCR=301", "CMPR 1", "TC=1"},
	{"", "SAR AR1,*+", "@300=300 AR1=301"},
	{"CBER1=310 CBCR=9 INDX=4 AR1=304", "MAR *0+", "AR1=308"},
	{"CBER1=310 CBCR=9 INDX=4 AR1=304", "MAR *BR0+", "AR1=302"},
	{"@300=6", "LDP 0", "DP=6"},
	{"@300=7", "LDP 0", "DP=7"},

	// Repeats
	{"@300=2 @301=1", "RPT 0; ADD 1", "ACC=3"},
	{"@300=4 @301=1", "RPT 0; ADD 1", "ACC=5"},
	{"", "RPT #2; ADD #1000h", "ACC=3000 cycles=8"},
	{"", "RPT #3; XC 1,NEQ; ADD #1; ADD #2", "ACC=2 RPTC=0 cycles=5"},
	{"BRCR=5", "RPT #1; CALL l; l: NOP", "STACK0=3 STACK1=0 RPTC=0 BRCR=5 cycles=7"},
	{"", "RPT #2; SMMR RPTC,#300h", "@300=2 @301=1 @302=0"},
	{"TIM=100", "RPT #2; SMMR TIM,#300h", "@300=fe @301=fb @302=f8"},
	{"", "RPT #2; MAR 20h", "AR1=300"},
	{"ARB=5", "RPT #2; MAR *+,AR1", "AR1=303 ARB=1"},
	{"ARB=5", "RPT #2; LACC *+,0,AR1", "AR1=303 ARB=1"},
	{"ARB=5 @329=1", "RPT #2; ADD 29h", "ACC=3 AR1=300 ARB=5"},
	{"AR2=310", "RPT #2; MAR *+,AR2", "AR1=301 AR2=312"},
	{"AR2=310", "RPT #2; LACC *+,0,AR2", "AR1=301 AR2=312"},
	{"NDX=0 ARP=0 AR0=300", "RPT #2; LACC *+", "INDX=303"},
	{"NDX=0 ARP=0 AR0=310", "RPT #2; LACC *-", "INDX=30d"},
	{"", "RPT #2; SAR AR1,*+", "@300=300 @301=301 @302=302"},
	{"ARB=5", "RPT #1; SST #1,*+,AR1", "@300=a5fc @301=25fc"},
	{"ACC=310 @302=1 @300=1 @310=10", "SAMM AR1; RPT 2; ADD *+", "ACC=321 AR1=311"},
	{"AR1=360 @60=1 @61=2 @361=9", "RPT #1; LAMM *+", "ACC=2"},
	{"MPMC=0 ACC=700 @300=5 p@700=1 p@701=2", "RPT #1; TBLW 0", "p@700=1 p@701=2"},
	{"IOWSR=c CWSR=0", "RPT #3; IN *+,0", "cycles=17"},

	// Repeats that overwrite code
	{"OVLY=1 RAM=1 AR1=900 ACC=b801 p@900=b801 p@901=b801 p@902=ef00", "RPT #1; SACL *+; CALL 900h", "ACC=b803"},
	{"OVLY=1 RAM=1 AR1=900 ACC=b802 p@900=b801 p@901=b801 p@902=ef00", "RPT #1; SACL *+; CALL 900h", "ACC=b806"},
	{"ACC=900 @300=b801 p@900=b801 p@901=b801 p@902=ef00", "RPT #1; TBLW *; CALL 900h", "ACC=902"},
	{"ACC=900 @300=b802 p@900=b801 p@901=b801 p@902=ef00", "RPT #1; TBLW *; CALL 900h", "ACC=904"},

	// Moves
	{"@400=1 @401=2", "RPT #1; BLDD #400h,*+", "@300=1 @301=2"},
	{"@300=7 AR1=301", "RPT #2; BLDD #300h,*+", "@303=7"},
	{"@300=9 BMAR=4000", "BLDP 0; LACC #4000h; TBLR 1", "p@4000=9 @301=9"},
	{"@300=9", "OUT 0,5; IN 1,5", "io@5=9 @301=9"},
	{"@8000=9 AR1=8000", "DMOV *", "@8001=0"},

	// Control
	{"AR1=2", "l: ADD #1; BANZ l", "ACC=3 AR1=ffff cycles=13"},
	{"", "BD l; ADD #1; ADD #2; ADD #4; l: NOP", "ACC=3 cycles=5"},
	{"OV=1", "BCND l,OV; ADD #1; l: NOP", "ACC=0 OV=0"},
	{"", "CALL f; B l; f: POP; PUSH; RET; l: NOP", "ACC=2 cycles=15"},
	{"BRCR=2", "RPTB l; ADD #1; NOP; l: NOP", "ACC=3 BRAF=0 cycles=11"},
	{"", "XC 2,NEQ; ADD #1; ADD #2; ADD #4", "ACC=4 cycles=4"},
	{"ACC=1", "PUSH; LACL #2; RPT #7; PUSH; RPT #8; POP", "ACC=2"},
	{"ACC=1 STACK0=77", "BACC; ADD #10h; ADD #20h", "ACC=31 STACK0=77"},
	{"ACC=2 STACK0=77", "BACC; ADD #10h; ADD #20h", "ACC=22 STACK0=77"},
	{"STACK0=1", "RET; ADD #10h; ADD #20h", "ACC=30"},
	{"STACK0=2", "RET; ADD #10h; ADD #20h", "ACC=20"},
	{"", ".word 0E310h,3; ADD #1", "ACC=0"}, // BCND that gives a value for C but does not test it
	{"OV=1 STACK0=1", "RETC OV", "OV=0"},
	{"OV=1", "CC l,NOV; l: NOP", "OV=0"},
	{"OV=1", "XC 1,NOV; XC 1,EQ; XC 1,NOV; ADD #1", "OV=0 ACC=1"},

	// Transfers of control in delay slots and at the end of a repeat block
	{"", "BD l; BCND 0,NEQ; ADD #1; l: ADD #2", "ACC=2"},
	{"ACC=5", "BD l; BACC; ADD #10h; l: ADD #20h; ADD #40h; ADD #80h", "ACC=c5"},
	{"BRCR=1", "RPTB l; NOP; CALLD f; NOP; l: NOP; B e; f: ADD #1; RET; e: NOP", "ACC=2 BRCR=ffff"},
	{"BRCR=1", "RPTB l; CALLD f; NOP; NOP; l: ADD #10h; B e; f: ADD #1; RET; e: NOP", "ACC=22"},
	{"BRCR=5", "RPTB l+1; XOR #1; l: CC f,EQ; B e; f: MAR *+; RET; e: NOP", "AR1=303"},
	{"DP=0 BRCR=5", "RPTB l+1; ADD #1; l: APL #0FFFEh,PMST", "ACC=2 BRCR=4"},
	{fmt.Sprintf("DP=0 BRCR=5 PASR=0 PAER=%x BRAF=1", cpu.MaxTraceSteps), blockThatClearsBRAF, "ACC=6"},
	{fmt.Sprintf("DP=0 BRCR=5 PASR=1 PAER=%x BRAF=1", cpu.MaxTraceSteps), blockThatClearsBRAF, "ACC=5"},

	// Software interrupts and status
	{"p@12=b907 p@13=be3a ACC=5", "INTR 9", "ACC=5 INTM=0"},
	{"p@22=b907 p@23=ef00 INTM=0", "TRAP", "ACC=7 INTM=0"},
	{"@300=5a05 INTM=0", "LST #0,0", "ARP=2 OV=1 OVM=1 INTM=0 DP=5"},
	{"", "SST #0,60h", "@60=2606"},
	{"XF=1", "SETC XF", "XF=1"},
	{"XF=0", "CLRC XF", "XF=0"},
	{"XF=1", "CLRC XF", "XF=0"},
	{"IMR=1 IFR=1 INTM=1", "IDLE2; LACL #1", "ACC=1 IFR=1"},
	{"@300=2606", "LST #0,0", "DP=6"},
	{"@300=2607", "LST #0,0", "DP=7"},
	{"XF=1 @300=25fc", "LST #1,0", "XF=1 PM=0"},
	{"XF=0 @300=25fc", "LST #1,0", "XF=1 PM=0"},
	{"XF=1 @300=25fd", "LST #1,0", "XF=1 PM=1"},
	{"p@12=be3a XF=1 TRM=0 @300=1234", "LT 0; INTR 9", "XF=1 TREG1=14"},
	{"p@12=be3a ACC=123", "SAMM INDX; INTR 9", "INDX=123"},
	{"p@12=8818 p@13=be3a ACC=123 INDX=7", "INTR 9; NOP; NOP", "INDX=7"},

	// RETE restores CNF one fetch late
	{externalAndB0 + "p@812=be45 p@813=8b00 p@814=8b00 p@815=be3a", "CALL 0FE00h", "ACC=6"},
	{externalAndB0 + "p@812=bc00 p@813=5e07 p@814=fff7 p@815=8b00 p@816=8b00 p@817=be3a", "CALL 0FE00h", "ACC=5"},
	{externalAndB0 + "CNF=1 p@812=be3a", "CALL 0FE00h", "ACC=5"},

	// Where an interrupt is taken
	{timerInterrupt + "TIM=0", "BCND 0,NEQ; NOP; NOP; NOP", "@307=2"},
	{timerInterrupt + "TIM=0", "BCNDD 0,NEQ; NOP; NOP; NOP; NOP", "@307=4"},
	{timerInterrupt + "TIM=0", "RETCD NEQ; NOP; NOP; NOP; NOP", "@307=3"},
	{timerInterrupt + "TIM=0", "XC 1,EQ; NOP; NOP; NOP; NOP", "@307=3"},
	{timerInterrupt + "TIM=2", "RPTB l; NOP; NOP; l: NOP; NOP", "@307=3"},
	{timerInterrupt + "TIM=3", "RPTB l; NOP; NOP; l: NOP; NOP", "@307=5"},
	{timerInterrupt + "TIM=4", "RPTB l; NOP; LDP #6; l: NOP; NOP", "@307=4"},
	{timerInterrupt + "INTM=1", "CLRC INTM; NOP; NOP; NOP", "@307=0"},
	{timerInterrupt + "INTM=1 IFR=8", "CLRC INTM; NOP; NOP; NOP", "@307=2"},
	{timerInterrupt + "INTM=1 IMR=1 IFR=1 p@802=7980 p@803=808", "CLRC INTM; NOP; NOP; NOP", "@307=2"},
	{timerInterrupt + "TIM=0 ACC=123", "SAMM INDX; NOP", "INDX=123"},
	{timerInterrupt + "TIM=0 ACC=123 p@808=8207 p@809=be3a", "SAMM AR2; NOP", "@307=123"},

	// Pipeline
	{"ACC=301 @300=1 @301=2", "SAMM AR1; LACC *; ADD *; ADD *", "ACC=4"},
	{"", "LACL #3; SUB #20; LACL #0; XC 1,LT; ADD #1", "ACC=1"},
	{"ACC=123", "SAMM AR2; LAR AR2,#5; NOP; NOP", "AR2=5"},
	{"ACC=123 NDX=0", "SAMM ARCR; LAR AR0,#5; NOP; NOP", "ARCR=5"},
	{"ACC=123 NDX=0", "SAMM INDX; LAR AR2,#5; NOP; NOP", "INDX=123"},
	{"ACC=123", "SAMM INDX; LAR AR0,#5; NOP; NOP", "INDX=123"},
	{"ACC=1", "BD l; NOP; LACL #0; NOP; l: XC 1,NEQ; ADD #5", "ACC=5"},
	{"BRCR=1", "RPTB l; XC 1,EQ; MAR *+; l: ADD #1", "AR1=302"},

	// Wait states
	{"PDWSR=1", "NOP; NOP", "cycles=4"},
	{"PDWSR=3000 AR1=8000", "LACC *", "cycles=9"},
	{"PDWSR=3000 CWSR=0 AR1=8000", "LACC *", "cycles=5"},

	// A read conflicts with the write of the previous instruction
	{"OVLY=1 AR1=900", "SACL *; LACC *", "cycles=3"},
	{"OVLY=1 AR1=900", "SACL *; SACL *", "cycles=2"},
	{"OVLY=1 AR1=900", "SPLK #1,*; LACC *", "cycles=3"},
	{"OVLY=1 RAM=1 AR1=900", "SACL *; MAC 900h,*", "cycles=6"},
	{"OVLY=1 AR1=900", "SACL *; DMOV *", "cycles=3"},
	{"AR1=8000", "SACL *; LACC *", "cycles=6"},
}
