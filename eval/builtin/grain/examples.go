package grain

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/infer"
)

const chestClinicExample = `yn <- c("yes", "no")
chest_cpt <- list(
  cpt(~asia, yn, c(1, 99)),
  cpt(~tub | asia, yn, c(5, 95, 1, 99)),
  cpt(~smoke, yn, c(1, 1)),
  cpt(~lung | smoke, yn, c(10, 90, 1, 99)),
  cpt(~bronc | smoke, yn, c(6, 4, 3, 7)),
  cpt(~either | lung:tub, yn, c(1, 0, 1, 0, 1, 0, 0, 1)),
  cpt(~xray | either, yn, c(98, 2, 5, 95)),
  cpt(~dysp | bronc:either, yn, c(9, 1, 7, 3, 8, 2, 1, 9)))`

var exampleBuiltins = []eval.Builtin{
	{
		Name: "example_chest_cpt", Value: func() value.Value { return value.Str(chestClinicExample) },
		Help: "Code that defines chest_cpt, the tables of the chest clinic network of Lauritzen and Spiegelhalter " +
			"(1988). Run it with example(\"example_chest_cpt\").",
		Example: chestClinicExample,
	},
	{
		Name: "mendel", Params: `allele, names = c("child", "father", "mother")`, Fn: buildMendelTable,
		Help: "Returns the probability of each genotype of a child for each pair of its parents' genotypes, with " +
			"the child's changing fastest, as cptable takes them.",
		Example: `head(mendel(c("y", "g")))`,
	},
}

func buildMendelTable(c *eval.Call) value.Value {
	alleles, names := network.NewNamesArg(c, "allele", c.Strings("allele")), c.Strings("names")
	if len(names) != 3 {
		panic(c.NewArgumentError("names", "three names, for the child and its parents"))
	}
	genotypeCount := len(alleles) * (len(alleles) + 1) / 2
	value.CheckLength(float64(genotypeCount) * float64(genotypeCount) * float64(genotypeCount))
	var genotypes []infer.Genotype
	var labels []string
	for i := range alleles {
		for j := i; j < len(alleles); j++ {
			pair := value.SortStrings([]string{alleles[i], alleles[j]})
			if slices.Contains(labels, pair[1]+pair[0]) {
				panic(c.NewArgumentError("allele", "names that give each genotype a distinct name"))
			}
			genotypes, labels = append(genotypes, infer.Genotype{i, j}), append(labels, pair[1]+pair[0])
		}
	}
	rows := value.Range(genotypeCount * genotypeCount * genotypeCount)
	buildGenotypeColumn := func(name string, stride int) value.Arg {
		return value.Named(name, value.Of(value.Map(rows, func(row int) string {
			return labels[row/stride%genotypeCount]
		})))
	}
	probabilities := value.Map(rows, func(row int) float64 {
		return infer.ComputeInheritanceProbability(genotypes[row%genotypeCount],
			genotypes[row/genotypeCount%genotypeCount], genotypes[row/genotypeCount/genotypeCount])
	})
	return value.NewFrame(buildGenotypeColumn(names[0], 1), buildGenotypeColumn(names[1], genotypeCount),
		buildGenotypeColumn(names[2], genotypeCount*genotypeCount), value.Named("prob", value.Of(probabilities)))
}
