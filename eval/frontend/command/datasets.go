package command

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"chordal/eval/format"
	"chordal/eval/io/cran"
	"chordal/eval/io/fileio"
)

// InstallDataSets copies the data sets of each of sources, a CRAN package name or
// the path of a tarball, to the user's data directory. It stops at the first error.
func InstallDataSets(sources []string) error {
	dataDirectory, err := fileio.UserDataDirectory()
	if err != nil {
		return err
	}
	repository := cran.Repository{
		URL: cmp.Or(os.Getenv("CHORDAL_CRAN"), cran.DefaultRepository), IdleTimeout: 30 * time.Second, Log: os.Stderr,
	}
	for _, source := range sources {
		pkg, err := cran.Install(source, repository, dataDirectory)
		if err != nil {
			return err
		}
		fmt.Printf("Kept %d %s of %s in %s\n", len(pkg.Files), format.Pluralize(len(pkg.Files), "data file"), pkg.Name,
			pkg.Directory)
	}
	return nil
}
