package regress_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/c5xsim/c5xsim/regress"
)

func ExampleStart() {
	m := regress.Start(nil, "../programs/arith/arith.asm", "../programs/arith/arith.cmd")
	m.Set("data[dividend] = 100", "data[divisor] = 7")
	m.Call("divide")
	m.Expect("data[remainder] == 2")
	fmt.Println(m.Value("data[quotient]"), m.Err())
	// Output: 14 <nil>
}

func ExampleMachine_Filter() {
	m := regress.Start(nil, "../programs/fir/fir.asm", "../programs/fir/fir.cmd")
	fmt.Println(m.Filter([]int16{16384, 0, 0, 0}))
	// Output: [-12 -32 -44 -28]
}

// A property test: the routine agrees with Go's own division on thousands of inputs.
func TestDivideAgreesWithGo(t *testing.T) {
	m := regress.Start(t, "../programs/arith/arith.asm", "../programs/arith/arith.cmd")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		a, b := random.Int64N(65535)-32767, random.Int64N(32767)+1
		m.Reset()
		m.Put("data[dividend]", a)
		m.Put("data[divisor]", b)
		m.Call("divide")
		if q, r := m.Value("data[quotient]"), m.Value("data[remainder]"); q != a/b || r != a%b {
			t.Fatalf("%d / %d gives %d, remainder %d", a, b, q, r)
		}
	}
}
