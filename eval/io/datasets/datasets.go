// Package datasets embeds the bundled data sets, each with its attribution.
package datasets

import (
	"embed"
	"strings"

	"chordal/eval/io/rds"
	"chordal/eval/value"
)

//go:embed files/*.rds
var files embed.FS

// A Dataset describes one bundled data set.
type Dataset struct {
	Name        string // pkg::name if another package's data set has the unqualified name
	Package     string // the R package that provides it
	Description string
	Credit      string
}

// Load reads the data set.
func (d Dataset) Load() value.Value {
	file := value.Must(files.Open("files/" + strings.Replace(d.Name, "::", ".", 1) + ".rds"))
	defer file.Close()
	return rds.Session{}.Read(file)
}

// All lists the bundled data sets. Those of gRbase are rebuilt from the
// sources named; the others are as their R packages distribute them.
var All = []Dataset{
	{
		"reinis", "gRbase", "Six binary risk factors for coronary heart disease in 1,841 car workers, as a table.",
		"Reinis et al. (1981), Bratislavske Lekarske Listy 76",
	},
	{
		"lizard", "gRbase", "Perch diameter and height of 409 lizards of two species, as a table.",
		"Fienberg (1980), The Analysis of Cross-Classified Categorical Data; tabulated from bnlearn's lizards",
	},
	{
		"mathmark", "gRbase", "Marks of 88 students in five mathematical subjects.",
		"Mardia, Kent and Bibby (1979), Multivariate Analysis; the values of bnlearn's marks",
	},
	{
		"marks", "ggm", "Marks of 88 students in five mathematical subjects.",
		"Mardia, Kent and Bibby (1979), Multivariate Analysis; the values of bnlearn's marks",
	},
	{
		"anger", "ggm", "The covariance matrix of four measures of anxiety and anger.",
		"Cox and Wermuth (1996), Multivariate Dependencies",
	},
	{
		"stress", "ggm", "The covariance matrix of four ways of coping with surgery.",
		"Slangen, Kleemann and Krohne (1993); Cox and Wermuth (1996)",
	},
	{
		"glucose", "ggm", "Glucose control and related measures in diabetic patients.",
		"Cox and Wermuth (1996), Multivariate Dependencies",
	},
	{
		"derived", "ggm", "Blood pressure, body mass and age, raw and as a covariance matrix.",
		"Wermuth and Cox (1995), Computational Statistics and Data Analysis",
	},
	{
		"bnlearn::marks", "bnlearn", "The marks data under bnlearn's column names.",
		"Mardia, Kent and Bibby (1979), Multivariate Analysis",
	},
	{
		"alarm", "bnlearn", "20,000 cases simulated from a network of 37 variables for monitoring patients.",
		"Beinlich, Suermondt, Chavez and Cooper (1989); sample by Marco Scutari",
	},
	{
		"insurance", "bnlearn",
		"20,000 cases simulated from a network of 27 variables for the risks of car insurance.",
		"Binder, Koller, Russell and Kanazawa (1997); sample by Marco Scutari",
	},
	{
		"asia", "bnlearn", "5,000 cases simulated from the chest clinic network.",
		"Lauritzen and Spiegelhalter (1988); sample by Marco Scutari",
	},
	{
		"coronary", "bnlearn", "The reinis data, one row for each worker.",
		"Reinis et al. (1981); Edwards (2000), Introduction to Graphical Modelling",
	},
	{
		"lizards", "bnlearn", "The lizard data, one row for each animal.",
		"Fienberg (1980); Edwards (2000), Introduction to Graphical Modelling",
	},
	{"learning.test", "bnlearn", "5,000 cases simulated from a network of six factors.", "Marco Scutari"},
	{"gaussian.test", "bnlearn", "5,000 cases simulated from a Gaussian network of seven variables.", "Marco Scutari"},
	{
		"minn38", "MASS", "Minnesota's high school graduates of 1938, counted by four factors.",
		"Hoyt, Krishnaiah and Torrance (1959); Plackett (1974)",
	},
	{
		"housing", "MASS", "Satisfaction with housing in Copenhagen, counted by four factors.",
		"Madsen (1976), Scandinavian Journal of Statistics 3",
	},
	{
		"birthwt", "MASS", "Risk factors for low birth weight.",
		"Hosmer and Lemeshow (1989), Applied Logistic Regression",
	},
	{
		"HairEyeColor", "datasets", "Hair colour, eye colour and sex of 592 students, as a table.",
		"Snee (1974); the split by sex is Michael Friendly's",
	},
	{
		"UCBAdmissions", "datasets", "Applicants to Berkeley in 1973 by outcome, sex and department, as a table.",
		"Bickel, Hammel and O'Connell (1975), Science 187",
	},
	{
		"Titanic", "datasets", "Those aboard the Titanic by class, sex, age and survival, as a table.",
		"Dawson (1995), Journal of Statistics Education 3",
	},
	{
		"occupationalStatus", "datasets", "Occupational status of British fathers and sons, as a table.",
		"Goodman (1979), Journal of the American Statistical Association 74",
	},
	{
		"VADeaths", "datasets", "Death rates in Virginia in 1940 by age and group.",
		"Molyneaux, Gilliam and Florant (1947)",
	},
	{
		"ability.cov", "datasets", "The covariance matrix of six tests of ability.",
		"Bartholomew (1987), Latent Variable Analysis and Factor Analysis",
	},
	{
		"airquality", "datasets", "Daily air quality in New York in 1973, with missing values.",
		"New York State Department of Conservation; National Weather Service",
	},
	{
		"anscombe", "datasets", "Four unlike data sets with the same regression line.",
		"Anscombe (1973), as printed by Tufte (1989)",
	},
	{
		"attitude", "datasets", "A survey of clerical workers in 30 departments.",
		"Chatterjee and Price (1977), Regression Analysis by Example",
	},
	{"cars", "datasets", "Speed and stopping distance of 50 cars.", "Ezekiel (1930), Methods of Correlation Analysis"},
	{"chickwts", "datasets", "Weights of chicks on six feeds.", "Biometrika 35 (1948), page 214"},
	{
		"esoph", "datasets", "A case-control study of oesophageal cancer.",
		"Breslow and Day (1980), Statistical Methods in Cancer Research",
	},
	{"faithful", "datasets", "Eruptions of the Old Faithful geyser.", "W. Härdle"},
	{"infert", "datasets", "A matched case-control study of infertility.", "Trichopoulos et al. (1976)"},
	{"InsectSprays", "datasets", "Counts of insects after six sprays.", "Beall (1942), Biometrika 29"},
	{
		"iris", "datasets", "Four measurements of 150 irises of three species.",
		"Fisher (1936), from Edgar Anderson's measurements",
	},
	{"islands", "datasets", "Areas of the world's large landmasses.", "World Almanac and Book of Facts (1975)"},
	{"rivers", "datasets", "Lengths of 141 North American rivers.", "World Almanac and Book of Facts (1975)"},
	{
		"USJudgeRatings", "datasets", "Lawyers' ratings of 43 judges on 12 scales.",
		"New Haven Register, 14 January 1977",
	},
	{
		"LifeCycleSavings", "datasets", "Savings ratios of 50 countries.",
		"Sterling (1977); Belsley, Kuh and Welsch (1980)",
	},
	{
		"longley", "datasets", "Seven highly collinear economic series.",
		"Longley (1967), Journal of the American Statistical Association 62",
	},
	{
		"mtcars", "datasets", "Fuel use and ten other features of 32 cars.",
		"Henderson and Velleman (1981), Biometrics 37",
	},
	{
		"PlantGrowth", "datasets", "Yields of plants under a control and two treatments.",
		"Dobson (1983), An Introduction to Statistical Modelling",
	},
	{
		"pressure", "datasets", "Vapour pressure of mercury by temperature.",
		"Weast (1973), Handbook of Chemistry and Physics",
	},
	{"sleep", "datasets", "Extra sleep of ten patients on two drugs.", "Cushny and Peebles (1905); Student (1908)"},
	{
		"stackloss", "datasets", "21 days of a plant that oxidizes ammonia.",
		"Brownlee (1960), Statistical Theory and Methodology in Science and Engineering",
	},
	{
		"state.x77", "datasets", "Eight statistics of the 50 US states in the 1970s, as a matrix.",
		"US Bureau of the Census (1977)",
	},
	{"state.name", "datasets", "The names of the 50 US states.", "US Bureau of the Census (1977)"},
	{"state.abb", "datasets", "The abbreviations of the 50 US states.", "US Bureau of the Census (1977)"},
	{"state.division", "datasets", "The divisions of the 50 US states.", "US Bureau of the Census (1977)"},
	{"state.region", "datasets", "The regions of the 50 US states.", "US Bureau of the Census (1977)"},
	{
		"swiss", "datasets", "Fertility and five social indicators in 47 Swiss provinces.",
		"Mosteller and Tukey (1977), Data Analysis and Regression",
	},
	{
		"ToothGrowth", "datasets", "Tooth growth in guinea pigs by dose and form of vitamin C.",
		"Bliss (1952), The Statistics of Bioassay",
	},
	{"trees", "datasets", "Girth, height and volume of 31 cherry trees.", "Meyer (1953), Forest Mensuration"},
	{"USArrests", "datasets", "Arrests for violent crime in the US states.", "World Almanac and Book of Facts (1975)"},
	{
		"warpbreaks", "datasets", "Breaks in yarn by wool and tension.",
		"Tippett (1950), Technological Applications of Statistics",
	},
	{"women", "datasets", "Average height and weight of American women.", "World Almanac and Book of Facts (1975)"},
}
