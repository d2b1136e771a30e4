package evtx

import (
	"bytes"
	"math"
	"strconv"
)

// A valueType is one of those in [MS-EVEN6] 2.2.12.
type valueType uint8

const (
	typeNull valueType = iota
	typeString
	typeANSI
	typeInt8
	typeUint8
	typeInt16
	typeUint16
	typeInt32
	typeUint32
	typeInt64
	typeUint64
	typeFloat32
	typeFloat64
	typeBool
	typeBinary
	typeGUID
	typeSize
	typeFileTime
	typeSystemTime
	typeSID
	typeHex32
	typeHex64
	typeHandle valueType = 0x20
	typeBinXML valueType = 0x21
	typeXML    valueType = 0x23
	typeArray  valueType = 0x80 // a flag
)

// A value is where one of a record's values lies in its chunk.
type value struct {
	start int32
	size  uint16
	kind  valueType
}

func (v value) in(chunk []byte) []byte { return chunk[v.start : int(v.start)+int(v.size)] }

// absent reports whether Event XML leaves out an optional element with this value.
func (v value) absent() bool { return v.kind == typeNull }

// width is the size of a type whose values are all alike, and otherwise zero.
func (t valueType) width() int {
	switch t {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeInt32, typeUint32, typeFloat32, typeBool, typeHex32:
		return 4
	case typeInt64, typeUint64, typeFloat64, typeFileTime, typeHex64:
		return 8
	case typeGUID, typeSystemTime:
		return 16
	}
	return 0
}

// appendValue writes a value as Event XML shows it. One that does not fit its type is shown in hex.
func appendValue(dst []byte, t valueType, data []byte) []byte {
	switch {
	case t == typeString || t == typeXML:
		return appendUTF16(dst, data)
	case t == typeNull || len(data) == 0:
		return dst
	case t&typeArray != 0:
		return appendArray(dst, t&^typeArray, data)
	case t == typeANSI:
		return appendANSI(dst, data)
	case t == typeSID && len(data) >= sidBytes(data):
		return appendSID(dst, data)
	case t == typeBool:
		return strconv.AppendBool(dst, unsigned(data) != 0)
	case (t == typeSize || t == typeHandle || t == typeHex32 || t == typeHex64) && len(data) <= 8:
		return strconv.AppendUint(append(dst, "0x"...), unsigned(data), 16)
	case len(data) == t.width():
		return appendFixed(dst, t, data)
	}
	return appendHex(dst, data)
}

func appendFixed(dst []byte, t valueType, data []byte) []byte {
	n := unsigned(data)
	switch t {
	case typeInt8, typeInt16, typeInt32, typeInt64:
		spare := 64 - 8*len(data)
		return strconv.AppendInt(dst, int64(n<<spare)>>spare, 10)
	case typeFloat32:
		return strconv.AppendFloat(dst, float64(math.Float32frombits(uint32(n))), 'f', 6, 32)
	case typeFloat64:
		return strconv.AppendFloat(dst, math.Float64frombits(n), 'f', 6, 64)
	case typeGUID:
		return appendGUID(dst, data)
	case typeFileTime:
		return appendTime(dst, fileTime(n))
	case typeSystemTime:
		return appendTime(dst, systemTime(data))
	}
	return strconv.AppendUint(dst, n, 10)
}

// appendArray puts each item on a line, where Event XML repeats the element.
func appendArray(dst []byte, t valueType, data []byte) []byte {
	for {
		size := min(itemBytes(t, data), len(data))
		dst = appendValue(dst, t, data[:size])
		if data = data[size:]; len(data) == 0 {
			return dst
		}
		dst = append(dst, '\n')
	}
}

func itemBytes(t valueType, data []byte) int {
	switch {
	case t == typeString:
		for i := 0; i+1 < len(data); i += 2 {
			if data[i]|data[i+1] == 0 {
				return i + 2
			}
		}
	case t == typeANSI:
		if i := bytes.IndexByte(data, 0); i >= 0 {
			return i + 1
		}
	case t == typeSID:
		return sidBytes(data)
	case t == typeSize:
		return 8 - len(data)%8 // the record does not say how wide its writer's pointers were
	case t.width() > 0:
		return t.width()
	}
	return len(data)
}

// unsigned reads up to eight bytes, lowest first.
func unsigned(data []byte) (n uint64) {
	if len(data) >= 8 {
		return u64(data)
	}
	for i, b := range data {
		n |= uint64(b) << (8 * i)
	}
	return n
}
