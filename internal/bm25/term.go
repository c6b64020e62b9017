package bm25

// term stands for a stem, a character pair or a name. It is a hash, so that entries hold no strings
// and share no dictionary. At termBits, a million distinct terms collide once in 10,000 catalogs.
type term uint64

const termBits = 52

// The constants of FNV-1a, and a last multiplier that spreads short words over all the bits.
const (
	hashSeed   = 14695981039346656037
	hashPrime  = 1099511628211
	hashSpread = 0x9e3779b97f4a7c15
)

// termOf returns the term of the parts written together.
func termOf(parts ...string) term {
	hash := uint64(hashSeed)
	for _, part := range parts {
		for i := range len(part) {
			hash = (hash ^ uint64(part[i])) * hashPrime
		}
	}
	return term((hash ^ hash>>32) * hashSpread >> (64 - termBits))
}

// mention packs a term, the field that stresses it most, and its strength in one tool. The fields up
// to the summary go before the others.
type mention uint64

// fullStrength is the limit that a term's strength nears as it is repeated.
const fullStrength = 255

func newMention(t term, f field, strength uint8) mention {
	return mention(t)<<12 | mention(f)<<8 | mention(strength)
}

func (m mention) term() term      { return term(m >> 12) }
func (m mention) field() field    { return field(m >> 8 & 15) }
func (m mention) strength() uint8 { return uint8(m & fullStrength) }

// numbering gives terms the numbers 0, 1, 2... in the order that they are first seen. Terms are
// hashes already, which makes this open table several times faster than a map.
type numbering struct {
	terms []term
	// slots holds a term's number plus one, or 0. Its length is a power of two.
	slots []int32
}

const minSlots = 1024

func (n *numbering) reset() {
	n.terms = n.terms[:0]
	n.slots = append(n.slots[:0], make([]int32, minSlots)...)
}

// find returns the term's number, or -1.
func (n *numbering) find(t term) int { return int(*n.slot(t)) - 1 }

// add returns the term's number, and whether it is new.
func (n *numbering) add(t term) (int, bool) {
	slot := n.slot(t)
	if *slot != 0 {
		return int(*slot) - 1, false
	}
	n.terms = append(n.terms, t)
	*slot = int32(len(n.terms))
	if 2*len(n.terms) > len(n.slots) {
		n.slots = make([]int32, 2*len(n.slots))
		for i, known := range n.terms {
			*n.slot(known) = int32(i + 1)
		}
	}
	return len(n.terms) - 1, true
}

func (n *numbering) slot(t term) *int32 {
	for i := int(t >> 21); ; i++ {
		slot := &n.slots[i&(len(n.slots)-1)]
		if *slot == 0 || n.terms[*slot-1] == t {
			return slot
		}
	}
}
