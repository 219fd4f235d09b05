package special

import "math"

// Exp and Log are the table-driven methods of Tang (1989, 1990). They replace the standard library's, which
// on amd64 are slower, overflow from 709.44 rather than 709.78, and are inaccurate for the logarithm of a
// subnormal number. These are nearly always correctly rounded, and so match R in the last digit.

// A doubleDouble is a number with twice the precision of a float64: high + low.
type doubleDouble struct{ high, low float64 }

// ln2High has few significant bits, so that its product with any exponent is exact.
const ln2High, ln2Low = 0x1.62e42fefap-1, 0x1.cf79abc9e3b3ap-40

// Exp is the exponential function.
func Exp(x float64) float64 {
	const tableSize, roundingConstant = 32, 0x1.8p52 // adding roundingConstant rounds to an integer
	if !(math.Abs(x) < 746) {
		return math.Exp(x)
	}
	k := float64(x*(tableSize/math.Ln2)+roundingConstant) - roundingConstant
	high, low := x-k*(ln2High/tableSize), -k*(ln2Low/tableSize)
	r := high + low
	square := r * r
	expMinusOne := high + (low + square*(1./2+r*(1./6)+square*(1./24+r*(1./120)+square*(1./720))))
	power, exponent := rootsOfTwo[int(k)&(tableSize-1)], int(k)>>5
	fraction := power.high + (power.low + power.high*expMinusOne)
	if exponent < -1022 || exponent > 1023 {
		return math.Ldexp(fraction, exponent)
	}
	return fraction * math.Float64frombits(uint64(exponent+1023)<<52)
}

// Log is the natural logarithm.
func Log(x float64) float64 {
	const threeQuartersBits = 0x3FE8 << 48 // the bits of 0.75
	var exponent int64
	if !(x >= 0x1p-1022 && x <= math.MaxFloat64) {
		if !(x > 0 && x < 1) {
			return math.Log(x)
		}
		x, exponent = x*0x1p52, -52
	}
	// x is a power of two times a y from 0.75 to 1.5, and y is (1 + r) times a multiple of 1/64.
	shift := int64(math.Float64bits(x)-threeQuartersBits) >> 52
	y, power := math.Float64frombits(math.Float64bits(x)-uint64(shift<<52)), float64(exponent+shift)
	const roundingConstant = 0x1.8p46 // adding it rounds to six fractional bits
	rounded := y + roundingConstant
	centre, logCentre := rounded-roundingConstant, logsOf64ths[uint8(math.Float64bits(rounded))-48]
	reciprocal := 1 / centre
	r := float64((y - centre) * reciprocal)
	square := r * r
	series := square * (-1./2 + r*(1./3) + square*(-1./4+r*(1./5)+square*(-1./6+r*(1./7)+square*(-1./8+r*(1./9)))))
	high := power*ln2High + logCentre.high
	sum := high + r
	return sum + (high - sum + r + (power*ln2Low + logCentre.low + math.FMA(-r, centre, y-centre)*reciprocal) + series)
}

// rootsOfTwo are 2^(j/32).
var rootsOfTwo = [32]doubleDouble{
	{0x1p+0, 0}, {0x1.059b0d3158574p+0, 0x1.d73e2a475b465p-55},
	{0x1.0b5586cf9890fp+0, 0x1.8a62e4adc610bp-54}, {0x1.11301d0125b51p+0, -0x1.6c51039449b3ap-54},
	{0x1.172b83c7d517bp+0, -0x1.19041b9d78a76p-55}, {0x1.1d4873168b9aap+0, 0x1.e016e00a2643cp-54},
	{0x1.2387a6e756238p+0, 0x1.9b07eb6c70573p-54}, {0x1.29e9df51fdee1p+0, 0x1.612e8afad1255p-55},
	{0x1.306fe0a31b715p+0, 0x1.6f46ad23182e4p-55}, {0x1.371a7373aa9cbp+0, -0x1.63aeabf42eae2p-54},
	{0x1.3dea64c123422p+0, 0x1.ada0911f09ebcp-55}, {0x1.44e086061892dp+0, 0x1.89b7a04ef80dp-59},
	{0x1.4bfdad5362a27p+0, 0x1.d4397afec42e2p-56}, {0x1.5342b569d4f82p+0, -0x1.07abe1db13cadp-55},
	{0x1.5ab07dd485429p+0, 0x1.6324c054647adp-54}, {0x1.6247eb03a5585p+0, -0x1.383c17e40b497p-54},
	{0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54}, {0x1.71f75e8ec5f74p+0, -0x1.16e4786887a99p-55},
	{0x1.7a11473eb0187p+0, -0x1.41577ee04992fp-55}, {0x1.82589994cce13p+0, -0x1.d4c1dd41532d8p-54},
	{0x1.8ace5422aa0dbp+0, 0x1.6e9f156864b27p-54}, {0x1.93737b0cdc5e5p+0, -0x1.75fc781b57ebcp-57},
	{0x1.9c49182a3f09p+0, 0x1.c7c46b071f2bep-56}, {0x1.a5503b23e255dp+0, -0x1.d2f6edb8d41e1p-54},
	{0x1.ae89f995ad3adp+0, 0x1.7a1cd345dcc81p-54}, {0x1.b7f76f2fb5e47p+0, -0x1.5584f7e54ac3bp-56},
	{0x1.c199bdd85529cp+0, 0x1.11065895048ddp-55}, {0x1.cb720dcef9069p+0, 0x1.503cbd1e949dbp-56},
	{0x1.d5818dcfba487p+0, 0x1.2ed02d75b3707p-55}, {0x1.dfc97337b9b5fp+0, -0x1.1a5cd4f184b5cp-54},
	{0x1.ea4afa2a490dap+0, -0x1.e9c23179c2893p-54}, {0x1.f50765b6e454p+0, 0x1.9d3e12dd8a18bp-54},
}

// logsOf64ths are log(j/64) for j from 48 to 96. The high parts have the precision of ln2High.
var logsOf64ths = [49]doubleDouble{
	{-0x1.269621134p-2, -0x1.b724f077d6ecfp-39}, {-0x1.1178e8228p-2, 0x1.b8421cc74be04p-42},
	{-0x1.f991c6cbp-3, -0x1.d9bcbecca0cdfp-38},
	{-0x1.d1037f268p-3, 0x1.50c253f3adb7bp-38}, {-0x1.a93ed3c88p-3, -0x1.6cf1b795f53bdp-38},
	{-0x1.823c1655p-3, -0x1.a3c1bb734c63dp-39},
	{-0x1.5bf406b58p-3, 0x1.e127023eb6898p-38}, {-0x1.365fcb018p-3, 0x1.37f4e82bee5a4p-38},
	{-0x1.1178e8228p-3, 0x1.b8421cc74be04p-43},
	{-0x1.da727638p-4, -0x1.11a89401fa717p-38}, {-0x1.9335e5d6p-4, 0x1.ad9dd478a857p-38},
	{-0x1.4d3115d2p-4, -0x1.fab1769f42c78p-42},
	{-0x1.08598b5ap-4, 0x1.c5f9775c02641p-40}, {-0x1.894aa14ap-5, 0x1.32f32ba0b44dp-43},
	{-0x1.0415d89ep-5, -0x1.d1111c05cf1d7p-39},
	{-0x1.02056588p-6, -0x1.3584749f23a1p-38}, {0, 0}, {0x1.fc0a8b1p-7, -0x1.fe0e183092c59p-42},
	{0x1.f829b0e8p-6, -0x1.f33fecc1c0fb1p-40}, {0x1.77458f64p-5, -0x1.a460773961abcp-38},
	{0x1.f0a30c02p-5, -0x1.d3ab33d066d1dp-38},
	{0x1.341d7962p-4, -0x1.0b8bdb599f228p-38}, {0x1.6f0d28aep-4, 0x1.5ad2e6f9266e8p-38},
	{0x1.a926d3a5p-4, -0x1.4aa726bd0b756p-38},
	{0x1.e27076e3p-4, -0x1.434685855ep-38}, {0x1.0d77e7cdp-3, 0x1.1cb2cd2ee2f48p-40},
	{0x1.29552f82p-3, -0x1.5b967f4471dfcp-44},
	{0x1.44d2b6cc8p-3, 0x1.be8f33e9eca88p-38}, {0x1.5ff3070a8p-3, -0x1.b0b0de3077d7ep-41},
	{0x1.7ab89021p-3, 0x1.b21237c6d65adp-40},
	{0x1.9525a9cf8p-3, -0x1.d4a5c4df67c56p-38}, {0x1.af3c94e8p-3, 0x1.7fe5b19cc0327p-40},
	{0x1.c8ff7c798p-3, 0x1.4d10d612ec0f8p-38},
	{0x1.e27076e28p-3, 0x1.7972f4f543fffp-38}, {0x1.fb9186d6p-3, -0x1.c1d572aab993dp-39},
	{0x1.0a324e274p-2, -0x1.bc728230217fap-40},
	{0x1.1675cabacp-2, -0x1.67c7f18ce0aa4p-40}, {0x1.22941fbdp-2, -0x1.0d34bb7af584bp-39},
	{0x1.2e8e2baep-2, 0x1.1d309c2cc91a8p-38},
	{0x1.3a64c5568p-2, 0x1.45e9c72f35cd7p-38}, {0x1.4618bc21cp-2, 0x1.7b09f42decdedp-40},
	{0x1.51aad872cp-2, 0x1.f82d09c93d60dp-38},
	{0x1.5d1bdbf58p-2, 0x1.394a11b1c1ee4p-43}, {0x1.686c81e9cp-2, -0x1.d6a2777a83dfdp-39},
	{0x1.739d7f6bcp-2, -0x1.7fcb18ed9d603p-41},
	{0x1.7eaf83b84p-2, -0x1.503c9b4c5a185p-38}, {0x1.89a3386cp-2, 0x1.425ab5a718811p-38},
	{0x1.947941c2p-2, 0x1.16faba4cdd148p-38},
	{0x1.9f323eccp-2, -0x1.9ed03525ca264p-40},
}
