package pluscal

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

var (
	checksumsOfHeader = regexp.MustCompile(`(?i)\(\s*ch(?:ec)?ksum\(p(?:lus)?cal\)\s*(?:=\s*"([0-9a-f]*)"|\\in\s*STRING)\s*/\\\s*` +
		`ch(?:ec)?ksum\(tla\+?\)\s*(?:=\s*"([0-9a-f]*)"|\\in\s*STRING)\s*\)`)
	assertionPlace = regexp.MustCompile(`"Failure of assertion at [^"]*"`)
)

// checksums are those in a header. One that is missing, or switched off by `\in STRING`, is empty.
type checksums struct{ algorithm, translation string }

func (a *Algorithm) checksums() checksums {
	if found := checksumsOfHeader.FindStringSubmatch(a.header.Text()); found != nil {
		return checksums{found[1], found[2]}
	}
	return checksums{}
}

func (a *Algorithm) editedByHand() bool {
	stated := a.checksums().translation
	return stated != "" && a.translated() && stated != translationChecksum(a.region.Text())
}

// Rewritten is the text of the file with a translation that is up to date. Unless forced, it leaves
// one that is so as it is, whoever made it, and refuses to replace one that was edited by hand.
func (a *Algorithm) Rewritten(force bool) (string, *source.Diagnostic) {
	if a.Fault != nil {
		return "", a.Fault
	}
	if !a.marked && a.header.File != nil {
		return "", &source.Diagnostic{Span: a.header, Message: "there is no END TRANSLATION after this line", Hint: "Add the line `\\* END TRANSLATION` below the translation."}
	}
	if _, fault := a.spliced(strictly); fault != nil {
		return "", fault
	}
	newline := "\n"
	if strings.Contains(a.file.Text, "\r\n") {
		newline = "\r\n"
	}
	translation, _ := a.text.render(newline)
	sums := checksums{a.generator.algorithmChecksum(), translationChecksum(translation)}
	held, fault := strictly(source.NewFile(a.file.Path, a.file.Text))
	text := a.file.Text
	if !a.marked {
		if fault != nil || !a.needsTranslation(held) {
			return "", &source.Diagnostic{Span: a.keyword, Message: "there is no place for the translation of this algorithm",
				Hint: "Put the lines `\\* BEGIN TRANSLATION` and `\\* END TRANSLATION` into the module, around any TLA+ that the translation is to replace."}
		}
		before := text[:a.region.Start]
		if !strings.HasSuffix(before, "\n") {
			before += newline
		}
		return before + `\* ` + sums.into("BEGIN TRANSLATION") + newline + translation + `\* END TRANSLATION` + newline + text[a.region.End:], nil
	}
	if !force && a.translated() && a.region.Text() != translation {
		if a.editedByHand() || fault == nil && a.holdsOwnDefinition(held) {
			return "", &source.Diagnostic{Span: a.header, Message: "this translation was edited by hand, and translating again would lose the edit",
				Hint: "Move the change into the algorithm or below END TRANSLATION. Then replace the translation with --force."}
		}
		if fault == nil && a.isCurrent(held, sums, translation) {
			return text, nil
		}
	}
	return text[:a.header.Start] + sums.into(a.header.Text()) + text[a.header.End:a.region.Start] + translation + text[a.region.End:], nil
}

// isCurrent accepts another layout of the translation, if its checksum and the places in its assertions are right.
func (a *Algorithm) isCurrent(held *syntax.Module, sums checksums, translation string) bool {
	a.compare(held)
	stated := a.checksums().algorithm
	return a.equivalent && (stated == "" || stated == sums.algorithm) &&
		slices.Equal(assertionPlace.FindAllString(a.region.Text(), -1), assertionPlace.FindAllString(translation, -1))
}

// holdsOwnDefinition detects an edit without the help of a checksum: after `vars`, a translator writes
// only Spec, Termination, and what these use.
func (a *Algorithm) holdsOwnDefinition(held *syntax.Module) bool {
	uses := map[string]int{"Spec": 1, "Termination": 1, "ProcSet": 1}
	for _, token := range scan.All(a.region.Text()) {
		uses[token.Text]++
	}
	if held = a.holder(held); held == nil {
		return false
	}
	units := a.heldUnits(held, nil)
	first := slices.IndexFunc(units, func(u *syntax.Unit) bool { return u.Name.Text == "vars" })
	return a.checksums().translation == "" && slices.ContainsFunc(units[first+1:], func(u *syntax.Unit) bool { return uses[u.Name.Text] < 2 })
}

// into puts the checksums into a header, but for those that it has switched off.
func (c checksums) into(header string) string {
	at := checksumsOfHeader.FindStringSubmatchIndex(header)
	if at == nil {
		marker, rest, _ := strings.Cut(header, "TRANSLATION")
		return fmt.Sprintf(`%sTRANSLATION (chksum(pcal) = %q /\ chksum(tla) = %q)%s`, marker, c.algorithm, c.translation, rest)
	}
	if at[4] >= 0 {
		header = header[:at[4]] + c.translation + header[at[5]:]
	}
	if at[2] >= 0 {
		header = header[:at[2]] + c.algorithm + header[at[3]:]
	}
	return header
}
