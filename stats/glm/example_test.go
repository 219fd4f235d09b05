package glm_test

import (
	"context"
	"fmt"

	"chordal/stats/glm"
)

// The model of independence in a 2 x 2 table.
func ExampleProblem_Fit() {
	secondLevelIndicator := []float64{0, 1}
	row := glm.Component{Factor: &glm.Factor{Codes: []int32{1, 2, 1, 2}, Levels: 2}, Values: secondLevelIndicator}
	column := glm.Component{Factor: &glm.Factor{Codes: []int32{1, 1, 2, 2}, Levels: 2}, Values: secondLevelIndicator}
	link, _ := glm.LookupLink("log")
	problem := glm.Problem{
		Design: glm.Design{Rows: 4, Columns: []glm.Column{nil, {row}, {column}}},
		Y:      []float64{10, 20, 30, 40}, Weights: []float64{1, 1, 1, 1},
		Family: glm.Poisson(), Link: link, Epsilon: 1e-8, MaxIterations: 25,
	}
	fit, err := problem.Fit(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.1f, deviance %.4f\n", fit.Mu, fit.Deviance)
	// Output: [12.0 18.0 28.0 42.0], deviance 0.8043
}

func ExampleFitLinear() {
	design := glm.NewDenseDesign([]float64{1, 1, 1, 1, 1, 2, 3, 4}, 4, 2)
	fit, err := glm.FitLinear(context.Background(), design, []float64{3, 6, 6, 9}, []float64{1, 1, 1, 1},
		glm.DefaultTolerance)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.1f\n", fit.Coefficients)
	// Output: [1.5 1.8]
}
