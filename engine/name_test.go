package engine

import (
	"sync"
	"testing"
)

func TestANameOfAnyLengthComesBackWhole(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN"
	for n := 1; n < len(letters); n++ {
		var b Batch
		text := []byte(letters)
		if err := b.Append(1, 0, text[:n], text[1:n+1]); err != nil {
			t.Fatal(err)
		}
		if err := b.AppendSpans(1, 0, text, Span{0, n}, Span{1, n + 1}); err != nil {
			t.Fatal(err)
		}
		want := Payment{Actor: letters[:n], Target: letters[1 : n+1], Line: 1}
		same(t, "payments", []Payment{b.At(0), b.At(1)}, []Payment{want, want})
	}
}

// Under the race detector, this fails if Append reads past the end of a name.
func TestAppendLeavesSpareCapacityToOtherGoroutines(t *testing.T) {
	buf := append(make([]byte, 0, 64), "Ana-RuizBo"...)
	var writer sync.WaitGroup
	writer.Go(func() { copy(buf[len(buf):cap(buf)], "the next line, still being written") })
	var b Batch
	if err := b.Append(1, 0, buf[:8], buf[8:]); err != nil {
		t.Error(err)
	}
	writer.Wait()
	same(t, "payment", b.At(0), Payment{Actor: "Ana-Ruiz", Target: "Bo", Line: 1})
}
