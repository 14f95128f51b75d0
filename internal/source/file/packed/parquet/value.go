package parquet

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// A writer appends a value that is not null, as JSON.
type writer func(out []byte, v pq.Value) []byte

// annotation returns what a type's values stand for, or nil if they are only what they are stored as.
func annotation(t pq.Type) format.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

const (
	utcLayout   = time.RFC3339
	localLayout = "2006-01-02T15:04:05" // to which --time-zone applies
	secondsADay = 24 * 60 * 60
)

func writerFor(t pq.Type) writer {
	switch a := annotation(t).(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		return func(out []byte, v pq.Value) []byte { return appendText(out, v.ByteArray()) }
	case *format.TimestampType:
		if a.IsAdjustedToUTC {
			return timeWriter(utcLayout, secondsIn(a.Unit))
		}
		return timeWriter(localLayout, secondsIn(a.Unit))
	case *format.TimeType:
		return timeWriter(time.TimeOnly, secondsIn(a.Unit))
	case *format.DateType:
		return timeWriter(time.DateOnly, func(v pq.Value) int64 { return integer(v) * secondsADay })
	case *format.DecimalType:
		const mostDecimals = 100 // the widest decimal of any database has 76 digits
		if a.Scale >= 0 && a.Scale <= mostDecimals {
			return func(out []byte, v pq.Value) []byte { return appendDecimal(out, v, int(a.Scale)) }
		}
	case *format.IntType:
		if !a.IsSigned {
			return appendUnsigned
		}
	case *format.UUIDType:
		return appendUUID
	case *format.Float16Type:
		return appendFloat16
	}
	if t.Kind() == pq.Int96 {
		return timeWriter(utcLayout, int96Seconds)
	}
	return appendPlain
}

// appendPlain appends a value that has no annotation, or one that is not known.
func appendPlain(out []byte, v pq.Value) []byte {
	switch v.Kind() {
	case pq.Boolean:
		return strconv.AppendBool(out, v.Boolean())
	case pq.Int32, pq.Int64:
		return strconv.AppendInt(out, integer(v), 10)
	case pq.Float:
		return appendFloat(out, float64(v.Float()), 32)
	case pq.Double:
		return appendFloat(out, v.Double(), 64)
	default:
		if bytes.ContainsFunc(v.ByteArray(), isBinary) { // old writers do not mark their strings
			return appendHex(out, v.ByteArray())
		}
		return appendText(out, v.ByteArray())
	}
}

func isBinary(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }

// appendText appends a string, or its bytes in hexadecimal if it is not UTF-8.
func appendText(out, text []byte) []byte {
	quoted, err := jsontext.AppendQuote(out, text)
	if err != nil {
		return appendHex(out, text)
	}
	return quoted
}

// appendHex writes bytes as 0x and hexadecimal digits, like a blockchain's addresses.
func appendHex(out, raw []byte) []byte {
	out = append(out, `"0x`...)
	out = hex.AppendEncode(out, raw)
	return append(out, '"')
}

func appendUUID(out []byte, v pq.Value) []byte {
	id := v.ByteArray()
	return fmt.Appendf(out, `"%x-%x-%x-%x-%x"`, id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

func integer(v pq.Value) int64 {
	if v.Kind() == pq.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func appendUnsigned(out []byte, v pq.Value) []byte {
	if v.Kind() == pq.Int32 {
		return strconv.AppendUint(out, uint64(v.Uint32()), 10)
	}
	return strconv.AppendUint(out, v.Uint64(), 10)
}

// appendFloat appends the shortest decimal that gives a number back. To a data frame, NaN is a missing value.
func appendFloat(out []byte, f float64, bits int) []byte {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return append(out, "null"...)
	}
	return strconv.AppendFloat(out, f, 'f', -1, bits)
}

func appendFloat16(out []byte, v pq.Value) []byte {
	bits := int(binary.LittleEndian.Uint16(v.ByteArray()))
	exponent := bits >> 10 & 0x1f
	fraction := bits & 0x3ff
	f := math.Ldexp(float64(0x400|fraction), exponent-25)
	switch exponent {
	case 0:
		f = math.Ldexp(float64(fraction), -24)
	case 0x1f:
		f = math.NaN()
	}
	if bits>>15 == 1 {
		f = -f
	}
	return appendFloat(out, f, 64)
}

// appendDecimal appends every digit of a whole number, with the last few after a point.
func appendDecimal(out []byte, v pq.Value, scale int) []byte {
	var buf [48]byte
	digits, negative := bytes.CutPrefix(appendUnscaled(buf[:0], v), []byte{'-'})
	if negative {
		out = append(out, '-')
	}
	whole := max(0, len(digits)-scale)
	if whole == 0 {
		out = append(out, '0')
	}
	out = append(out, digits[:whole]...)
	if scale == 0 {
		return out
	}
	out = append(out, '.')
	for range scale - len(digits) {
		out = append(out, '0')
	}
	return append(out, digits[whole:]...)
}

// appendUnscaled appends the whole number in a decimal. In bytes that is two's complement, with the highest first.
func appendUnscaled(out []byte, v pq.Value) []byte {
	if v.Kind() == pq.Int32 || v.Kind() == pq.Int64 {
		return strconv.AppendInt(out, integer(v), 10)
	}
	raw := v.ByteArray()
	var sign int64
	if len(raw) > 0 {
		sign = int64(int8(raw[0])) >> 7
	}
	small := sign
	for _, b := range raw {
		if small>>55 != sign { // one more byte would not fit
			large := new(big.Int).Lsh(big.NewInt(sign), uint(8*len(raw)))
			large.Add(large, new(big.Int).SetBytes(raw))
			return append(out, large.String()...)
		}
		small = small<<8 | int64(b)
	}
	return strconv.AppendInt(out, small, 10)
}

// secondsIn returns the function that turns a count of some unit into whole seconds, rounded down.
func secondsIn(unit format.TimeUnit) func(pq.Value) int64 {
	perSecond := int64(time.Second / unit.Value.Duration())
	return func(v pq.Value) int64 {
		count := integer(v)
		if count%perSecond < 0 {
			return count/perSecond - 1
		}
		return count / perSecond
	}
}

// int96Seconds reads the timestamp of Spark and Hive: nanoseconds of the day, and then the Julian day.
func int96Seconds(v pq.Value) int64 {
	const julianDayOf1970 = 2_440_588
	words := v.Int96()
	nanoseconds := int64(words[1])<<32 | int64(words[0])
	return (int64(int32(words[2]))-julianDayOf1970)*secondsADay + nanoseconds/int64(time.Second)
}

// timeWriter returns a writer of times in a layout. It keeps the last, which the next row is likely to have too.
func timeWriter(layout string, seconds func(pq.Value) int64) writer {
	var last int64
	var text []byte
	return func(out []byte, v pq.Value) []byte {
		if now := seconds(v); now != last || text == nil {
			last = now
			text = append(text[:0], '"')
			text = time.Unix(now, 0).UTC().AppendFormat(text, layout)
			text = append(text, '"')
		}
		return append(out, text...)
	}
}
