// Package xlsx gives a sheet of a workbook as CSV, so that line 14 of the text is row 14 of the sheet.
//
// It reads the sheet as a stream, and holds only the workbook's table of strings.
package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"paygraph/internal/text"
)

// MaxSize is the most that the parts of a workbook may unpack to, all together.
const MaxSize = 1 << 30

// A workbook is what its sheets have in common.
type workbook struct {
	parts    map[string]*zip.File // by [partName]
	sheets   []sheet              // the visible ones first
	strings  sharedStrings
	isDate   []bool // by the number of a style
	from1904 bool   // its days count from then, and not from 1900
}

type sheet struct {
	name string
	part *zip.File
}

// partName returns the one spelling of a path in the archive.
func partName(name string) string {
	return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
}

// IsOffice reports whether a zip archive is a document of Microsoft Office, and so perhaps a workbook.
func IsOffice(archive *zip.Reader) bool {
	listsTypes := func(f *zip.File) bool { return partName(f.Name) == "/[content_types].xml" }
	return slices.ContainsFunc(archive.File, listsTypes)
}

func openWorkbook(archive *zip.Reader) (*workbook, error) {
	w := &workbook{parts: map[string]*zip.File{}}
	var size uint64
	for _, f := range archive.File {
		w.parts[partName(f.Name)] = f
		size += min(f.UncompressedSize64, MaxSize+1) // the zip reader fails at a part that is larger than it says
	}
	if size > MaxSize {
		return nil, fmt.Errorf("the workbook unpacks to more than the limit of %d GiB; save the sheet as CSV",
			MaxSize>>30)
	}
	links, err := w.linksOf("/")
	if err != nil {
		return nil, err
	}
	main := links.ofKind("officeDocument")
	switch {
	case strings.HasSuffix(main, ".bin"):
		return nil, errors.New("it is a binary workbook (.xlsb), which is not read; save it as .xlsx or CSV")
	case !strings.Contains(path.Base(main), "workbook"):
		return nil, errors.New("it is an Office document, but not a workbook")
	}
	return w, w.readIndex(main)
}

// readIndex reads the part that lists the sheets, and those that it links to.
func (w *workbook) readIndex(name string) error {
	var index struct {
		Properties struct {
			From1904 string `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.decode(name, &index); err != nil {
		return err
	}
	links, err := w.linksOf(name)
	if err != nil {
		return err
	}
	var hidden []sheet
	for _, s := range index.Sheets {
		link := links.withID(s.Link)
		part := w.parts[link.Target]
		switch {
		case link.kind() == "chartsheet", link.kind() == "dialogsheet":
		case part == nil:
			return damaged(fmt.Errorf("it lacks the sheet %s", text.Quote(s.Name)))
		case s.State == "hidden", s.State == "veryHidden":
			hidden = append(hidden, sheet{s.Name, part})
		default:
			w.sheets = append(w.sheets, sheet{s.Name, part})
		}
	}
	w.sheets = append(w.sheets, hidden...)
	w.from1904, _ = strconv.ParseBool(index.Properties.From1904) // it is false if it is not there
	w.strings.part = w.parts[links.ofKind("sharedStrings")]
	if styles := links.ofKind("styles"); w.parts[styles] != nil {
		return w.readStyles(styles)
	}
	return nil
}

// A link leads from one part to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// kind returns the end of the link's type, which is the same in each edition of the format.
func (l link) kind() string { return path.Base(l.Type) }

type links []link

func (w *workbook) linksOf(name string) (links, error) {
	folder, base := path.Split(name)
	var all struct {
		Links links `xml:"Relationship"`
	}
	err := w.decode(folder+"_rels/"+base+".rels", &all)
	for i, l := range all.Links {
		if !path.IsAbs(l.Target) {
			l.Target = folder + l.Target
		}
		all.Links[i].Target = partName(l.Target)
	}
	return all.Links, err
}

func (all links) withID(id string) link {
	for _, l := range all {
		if l.ID == id {
			return l
		}
	}
	return link{}
}

func (all links) ofKind(kind string) (target string) {
	for _, l := range all {
		if l.kind() == kind {
			return l.Target
		}
	}
	return ""
}

// decode reads a part that is small enough to hold.
func (w *workbook) decode(name string, into any) error {
	const most = 64 << 20
	part := w.parts[name]
	switch {
	case part == nil:
		return damaged(fmt.Errorf("it lacks %s", text.Quote(name)))
	case part.UncompressedSize64 > most:
		return fmt.Errorf("the workbook's %s is larger than the limit of %d MiB; save the sheet as CSV",
			text.Quote(name), most>>20)
	}
	r, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = r.Close() }()
	if err := xml.NewDecoder(r).Decode(into); err != nil {
		return damaged(err)
	}
	return nil
}

// damaged keeps only the words of an error, so that a part that ends too soon does not pass for the end of the text.
func damaged(err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return errors.New("the workbook is damaged: " + text.Clip(err.Error(), 200))
}
