package infer

// A Genotype is the indexes of two alleles, in increasing order.
type Genotype [2]int

// ComputeInheritanceProbability returns the probability of the genotype child given father and mother, each of whom
// transmits either allele with probability 1/2.
func ComputeInheritanceProbability(child, father, mother Genotype) (probability float64) {
	for _, paternalAllele := range father {
		for _, maternalAllele := range mother {
			if child == (Genotype{min(paternalAllele, maternalAllele), max(paternalAllele, maternalAllele)}) {
				probability += 0.25
			}
		}
	}
	return probability
}
