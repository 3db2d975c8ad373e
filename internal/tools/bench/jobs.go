package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/fathom/fathom/internal/suite"
)

// job is one row of the table, and one [[job]] of a list.
type job struct {
	Name string `toml:"name"`
	// Spec and Config lie side by side, under the folder of the models.
	Spec   string `toml:"spec"`
	Config string `toml:"config"`
	// Fathom is the command with its flags. The default asks what TLC does.
	Fathom string `toml:"fathom"`
	// TLC replaces the default flags, which give it every core.
	TLC string `toml:"tlc"`
	// Baseline names an earlier job whose run of TLC stands in, for a model that TLC cannot finish.
	Baseline string `toml:"baseline"`
}

func findJobs(models, list string) (jobs []job, err error) {
	if list != "" {
		return readJobs(list)
	}
	found, err := suite.Discover(models)
	for _, f := range found {
		if f.Spec != "" {
			jobs = append(jobs, job{Name: f.Name, Spec: f.Spec, Config: f.Config})
		}
	}
	return jobs, err
}

func readJobs(path string) ([]job, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var list struct {
		Jobs []job `toml:"job"`
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&list)
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		return nil, fmt.Errorf("%s:\n%s", path, placed.String())
	}
	return list.Jobs, err
}

func (j job) fathomCommand(fathom, models string) []string {
	command := slices.Concat([]string{fathom}, strings.Fields(cmp.Or(j.Fathom, "prove --fail-fast")))
	return append(command, j.files("--config", models)...)
}

func (j job) tlcCommand(tlc []string, models string) []string {
	flags := strings.Fields(cmp.Or(j.TLC, "-workers "+strconv.Itoa(runtime.NumCPU())))
	return slices.Concat(tlc, flags, []string{"-metadir", filepath.Join(models, "states")}, j.files("-config", models))
}

func (j job) files(configFlag, models string) []string {
	if j.Config == "" {
		return []string{filepath.Join(models, j.Spec)}
	}
	return []string{configFlag, filepath.Join(models, j.Config), filepath.Join(models, j.Spec)}
}
