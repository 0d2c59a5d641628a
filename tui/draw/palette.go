package draw

import "math"

// palette holds the colours for one background. Each ramp changes steadily in
// lightness, the diverging one runs from orange to blue, and the series follow
// Okabe and Ito's set, so that nothing rests on telling red from green.
type palette struct {
	paper, missing shade
	roles          []shade // indexed by Style
	sequential     []shade
	diverging      []shade
	dimmed         []shade
}

var dark = palette{
	paper: shade{0x14161c, 233, 0}, missing: shade{0x5c5650, 240, 8},
	roles: []shade{
		{0xe4e7ec, 254, 7}, {0x99a1b0, 247, 7}, {0x515869, 240, 8}, {0x62b8f5, 75, 14},
		{0x4fd6a8, 79, 10}, {0xf5cd5b, 221, 11}, {0xf7765a, 203, 9},
		{0xeda62b, 214, 3}, {0x56b4e9, 74, 12}, {0xd685b2, 175, 13}, {0x1fb589, 36, 2},
		{0xf0e442, 227, 11}, {0x5a78e0, 62, 6}, {0xdd6220, 166, 1},
	},
	sequential: []shade{
		{0x0c1226, 232, 0}, {0x142446, 17, 0}, {0x193d69, 18, 4}, {0x1c5c8a, 25, 4}, {0x2180a3, 31, 6},
		{0x32a4b3, 37, 6}, {0x60c6bd, 79, 14}, {0xa5e2cb, 122, 14}, {0xecf9e0, 194, 15},
	},
	diverging: []shade{
		{0xe08b3a, 172, 3}, {0xa85f28, 130, 3}, {0x733f20, 94, 1}, {0x42291d, 52, 1}, {0x15171d, 233, 0},
		{0x1a3c5e, 24, 4}, {0x2670a3, 32, 12}, {0x55abdb, 75, 14}, {0xc4ecfa, 159, 15},
	},
	dimmed: []shade{{0x191c23, 234, 0}, {0x2b303b, 236, 8}, {0x424957, 239, 8}},
}

var light = palette{
	paper: shade{0xffffff, 231, 15}, missing: shade{0xcfc6b8, 250, 7},
	roles: []shade{
		{0x1c2028, 234, 0}, {0x5d6575, 241, 0}, {0xa9b0bd, 248, 8}, {0x0b64b8, 25, 4},
		{0x007a58, 29, 2}, {0x9a6700, 130, 3}, {0xbd2c14, 160, 1},
		{0xd98c00, 172, 3}, {0x0072b2, 32, 4}, {0xc2619a, 169, 5}, {0x009e73, 36, 2},
		{0x8a7f00, 100, 8}, {0x56b4e9, 74, 6}, {0xc24e00, 166, 1},
	},
	sequential: []shade{
		{0xf8fbf4, 231, 15}, {0xe0f2e6, 195, 15}, {0xb8e2da, 152, 14}, {0x84cbd0, 116, 14}, {0x52add0, 74, 6},
		{0x328bbf, 32, 12}, {0x2367a8, 25, 4}, {0x1c4485, 18, 4}, {0x10214f, 17, 0},
	},
	diverging: []shade{
		{0xc9701c, 166, 1}, {0xe59a4a, 215, 3}, {0xf5c38a, 222, 11}, {0xfbe4c8, 223, 11}, {0xfafafa, 231, 15},
		{0xbfdcee, 153, 14}, {0x6badd6, 74, 6}, {0x2a72b2, 25, 12}, {0x0e3570, 17, 4},
	},
	dimmed: []shade{{0xf6f7f9, 255, 15}, {0xe0e3e8, 253, 7}, {0xc6cbd4, 251, 7}},
}

func (t Theme) palette() *palette {
	if t.Light {
		return &light
	}
	return &dark
}

// Scale is a way to turn numbers into colours.
type Scale int

// The scales.
const (
	Sequential Scale = iota // from little to much
	Diverging               // from negative through zero to positive
	dimmed
)

// heat returns the colour of a level from 0 to 1, or of a missing value for NaN.
func (t Theme) heat(scale Scale, level float64) shade {
	p := t.palette()
	if math.IsNaN(level) {
		if scale == dimmed {
			return p.dimmed[0]
		}
		return p.missing
	}
	ramp := [...][]shade{p.sequential, p.diverging, p.dimmed}[scale]
	position := min(max(level, 0), 1) * float64(len(ramp)-1)
	// Few distinct colours make long runs, which cost few bytes.
	if scale == dimmed {
		return ramp[int(position+0.5)]
	}
	below := min(int(position), len(ramp)-2)
	return ramp[below].blend(ramp[below+1], math.Round((position-float64(below))*4)/4)
}

// heatGlyph stands in for heat where there is no colour.
func (t Theme) heatGlyph(scale Scale, level float64) string {
	ramps, missing := [...][]string{{" ", "░", "▒", "▓", "█"}, {"=", "-", " ", "▒", "█"}, {" ", "░"}}, "·"
	if t.ASCII {
		ramps, missing = [...][]string{{" ", ".", "+", "#", "@"}, {"=", "-", " ", "+", "#"}, {" ", "."}}, "?"
	}
	if math.IsNaN(level) {
		return missing
	}
	return ramps[scale][int(min(max(level, 0), 1)*float64(len(ramps[scale])-1)+0.5)]
}

// heatCell returns the cell for two pixels, one above the other.
func (t Theme) heatCell(scale Scale, upper, lower float64) cell {
	if t.Depth != NoColor && !t.ASCII {
		return halves(t.ink(t.heat(scale, upper)), t.ink(t.heat(scale, lower)))
	}
	level := (upper + lower) / 2
	if math.IsNaN(upper) {
		level = lower
	} else if math.IsNaN(lower) {
		level = upper
	}
	if t.Depth == NoColor {
		return cell{text: t.heatGlyph(scale, level), picture: true}
	}
	both := t.ink(t.heat(scale, level))
	return halves(both, both)
}

// halves returns a cell in two colours.
func halves(upper, lower ink) cell {
	switch upper {
	case lower:
		return cell{text: " ", pen: pen{bg: lower}, picture: true}
	case 0:
		return cell{text: lowerHalf, pen: pen{fg: lower}, picture: true}
	}
	return cell{text: upperHalf, pen: pen{fg: upper, bg: lower}, picture: true}
}

const upperHalf, lowerHalf = "▀", "▄"
