package session

import (
	"slices"
	"strings"

	"chordal/eval"
)

// externalFunctions lists functions of packages that scripts often load and that are not provided. A trailing * matches
// any suffix.
const externalFunctions = `ggplot2: ggplot aes aes_string qplot ggsave xlab ylab guides theme geom_*
ggplot2: theme_* scale_* facet_* element_* coord_* stat_*
dplyr: select filter mutate summarise summarize group_by ungroup arrange glimpse distinct pull count rename
dplyr: bind_rows sample_n left_join inner_join anti_join
tidyr: gather spread pivot_longer pivot_wider expand_grid
tibble: tibble as_tibble
purrr: map map_* pmap_*
stringr: str_*
data.table: data.table fread
caret: confusionMatrix createDataPartition train trainControl
ROCR: prediction performance
mgm: mgm
SIN: sinUG
glmnet: glmnet cv.glmnet
randomForest: randomForest tuneRF
rpart: rpart
e1071: svm naiveBayes
kohonen: som somgrid`

// unimplementedFunctions lists well-known functions of the provided packages that are not built in, so that they are
// not reported as misspelled names.
const unimplementedFunctions = `base: kappa fft agrep readBin besselI besselJ besselK
stats: acf pacf ar arima arima.sim ts lag oneway.test friedman.test poisson.test pairwise.t.test pairwise.prop.test
stats: pairwise.wilcox.test power.t.test power.prop.test TukeyHSD manova
stats: princomp factanal cancor cmdscale biplot screeplot loess spline splinefun smooth.spline nls nlminb
stats: constrOptim deriv
graphics: stem coplot persp filled.contour symbols locator
methods: setRefClass
MASS: lda qda polr glm.nb rlm lm.ridge boxcox fitdistr kde2d corresp truehist
mvtnorm: pmvnorm
ggdag: ggdag_canonical node_canonical ggdag_exogenous node_exogenous ggdag_equivalent_class node_equivalent_class
ggdag: ggdag_paths_fan time_ordered_coords as_tidy_dagitty dag_label is_collider is_confounder geom_dag_point
ggdag: geom_dag_node geom_dag_text geom_dag_edges geom_dag_label_repel geom_dag_text_repel scale_adjusted
igraph: cluster_louvain cluster_walktrap cluster_fast_greedy cluster_edge_betweenness membership modularity max_flow
bnlearn: learn.mb learn.nbr KL sid alpha.star count.graphs cextend.all structural.em bn.boot inter.iamb fast.iamb
bnlearn: h2pc graphviz.chart bn.fit.qqplot bn.fit.histogram bn.fit.xyplot bn.fit.dotplot`

// explainUndefinedFunction returns why the function called name is not provided, or "" if it is not a known one.
func explainUndefinedFunction(in *eval.Interp, name string, isCalled bool) string {
	if !isCalled {
		return ""
	}
	for line := range strings.Lines(unimplementedFunctions) {
		pkg, functions, _ := strings.Cut(line, ":")
		if slices.Contains(strings.Fields(functions), name) {
			return "it is one of the functions of package '" + pkg + "' that chordal does not provide"
		}
	}
	// A short name or a prefix may be the user's own, unless the script has requested a package that is not provided.
	hasMissingPackage := in.State[libraryState]().hasMissingPackage
	for line := range strings.Lines(externalFunctions) {
		pkg, functions, _ := strings.Cut(line, ":")
		for pattern := range strings.FieldsSeq(functions) {
			prefix, isWildcard := strings.CutSuffix(pattern, "*")
			isMatch := name == pattern || isWildcard && strings.HasPrefix(name, prefix)
			if isMatch && (len(name) > 5 && !isWildcard || hasMissingPackage) {
				return "it belongs to package '" + pkg + "', which is not provided"
			}
		}
	}
	return ""
}
