package graphfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/planted-explorer/planted/sample/memory"
)

// maxWorkbook limits a workbook, packed or unpacked. A full sheet of three columns is about half of it.
const maxWorkbook = 256 << 20

var errLargeWorkbook = errors.New("the workbook holds more than 256 MiB: save the sheet as CSV")

func readWorkbook(b *builder, packed *bufio.Reader) error {
	text, sheet, err := sheetText(b.ctx, packed, b.options.Sheet)
	if err != nil {
		return err
	}
	b.note("from the sheet %s", quote(sheet))
	return b.readDelimited(text, ',')
}

// damaged turns the panic of a library on a malformed file into an error.
func damaged(what string, err *error) {
	if recover() != nil {
		*err = errors.New("this " + what + " is damaged")
	}
}

// sheetText returns a sheet as CSV, so that it is read by the same rules as any table.
func sheetText(ctx context.Context, r io.Reader, wanted string) (text io.Reader, sheet string, err error) {
	defer damaged("Excel workbook", &err)
	packed, err := io.ReadAll(io.LimitReader(r, maxWorkbook+1))
	if err != nil {
		return nil, "", err
	}
	if err := checkWorkbook(packed); err != nil {
		return nil, "", err
	}
	// With the two limits equal, nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{UnzipSizeLimit: maxWorkbook, UnzipXMLSizeLimit: maxWorkbook})
	if err != nil {
		return nil, "", fmt.Errorf("this Excel workbook is damaged: %s", quote(err.Error()))
	}
	w := workbook{ctx, book}
	if sheet, err = w.choose(wanted); err != nil {
		return nil, "", err
	}
	text, err = w.text(sheet)
	return text, sheet, errors.Join(err, book.Close())
}

// checkWorkbook refuses, by its list of contents alone, an archive that is no workbook or
// would unpack to too much. Package zip holds each part to the size that the list gives.
func checkWorkbook(packed []byte) error {
	const slight, mostRatio = 8 << 20, 100 // sheets pack to about a tenth
	if len(packed) > maxWorkbook {
		return errLargeWorkbook
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return errors.New("this Excel workbook or zip archive is damaged or cut short")
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, "workbook.xml") }) {
		return errors.New("this is a zip archive (or .npz or .ods), and no Excel workbook: unpack it, or save the sheet as .xlsx or CSV")
	}
	var size int64
	for _, f := range archive.File {
		size += int64(min(f.UncompressedSize64, maxWorkbook+1))
	}
	switch {
	case size > maxWorkbook:
		return errLargeWorkbook
	case size > max(slight, mostRatio*int64(len(packed))):
		return errors.New("the workbook unpacks to more than 100 times its size: save the sheet as CSV")
	}
	return memory.Check(4 * size)
}

type workbook struct {
	ctx context.Context
	*excelize.File
}

// eachRow gives visit the rows of a sheet, as stored or as shown, until it returns false.
func (w workbook) eachRow(sheet string, stored bool, visit func(cells []string) bool) error {
	rows, err := w.Rows(sheet)
	if err != nil {
		return fmt.Errorf("the sheet %s cannot be read: %s", quote(sheet), quote(err.Error()))
	}
	for err == nil && w.ctx.Err() == nil && rows.Next() {
		var cells []string
		if cells, err = rows.Columns(excelize.Options{RawCellValue: stored}); err == nil && !visit(cells) {
			break
		}
	}
	if err = errors.Join(err, rows.Close()); err != nil {
		return fmt.Errorf("the sheet %s is damaged: %s", quote(sheet), quote(err.Error()))
	}
	return w.ctx.Err()
}

// choose returns the sheet that is wanted, or the only one with a table in it.
func (w workbook) choose(wanted string) (string, error) {
	sheets := w.GetSheetList()
	if wanted != "" {
		at := findName(sheets, wanted)
		if at < 0 {
			return "", fmt.Errorf("--sheet %s: the sheets are %s", quote(wanted), some(sheets))
		}
		return sheets[at], nil
	}
	var filled, tables []string
	for _, sheet := range sheets {
		widest, rows := 0, 0
		err := w.eachRow(sheet, true, func(cells []string) bool {
			widest = max(widest, len(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })))
			rows += min(1, widest)
			return widest < 2 && rows <= mostTitles
		})
		if err != nil {
			return "", err
		}
		if widest > 0 {
			filled = append(filled, sheet)
		}
		if widest > 1 {
			tables = append(tables, sheet)
		}
	}
	if tables != nil { // the others are notes
		filled = tables
	}
	switch len(filled) {
	case 0:
		return "", errors.New("the workbook is empty")
	case 1:
		return filled[0], nil
	}
	return "", fmt.Errorf("the workbook has the sheets %s: pick a graph's with --sheet, and save any other table by itself", some(filled))
}

var shownAsTime = regexp.MustCompile(`\d[-/:]\d|\d\.\d+\.\d|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|\d[年月]`)

// text returns a sheet as CSV. Numbers come as they are stored, since they may be
// shown rounded. A date is stored as a number too, and only how it is shown tells.
func (w workbook) text(sheet string) (io.Reader, error) {
	const mostShown, mostCells = 200, 1 << 26
	var shown, rows [][]string
	err := w.eachRow(sheet, false, func(cells []string) bool {
		shown = append(shown, cells)
		return len(shown) < mostShown
	})
	if err != nil {
		return nil, err
	}
	left, right, size := excelize.MaxColumns, 0, 0
	err = w.eachRow(sheet, true, func(cells []string) bool {
		cells = row{fields: cells}.filled()
		if len(cells) > 0 {
			left = min(left, slices.IndexFunc(cells, func(cell string) bool { return cell != "" }))
			right = max(right, len(cells))
		}
		for _, cell := range cells {
			size += len(cell) // a long text may be shared by many cells
		}
		rows = append(rows, cells)
		return len(rows)*right <= mostCells && size <= maxWorkbook
	})
	switch {
	case err != nil:
		return nil, err
	case len(rows)*right > mostCells || size > maxWorkbook:
		return nil, errLargeWorkbook
	}
	properties, err := w.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	dated := make([]bool, right)
	var text bytes.Buffer
	for k, cells := range rows {
		for c := left; c < right; c++ {
			cell := row{fields: cells}.at(c)
			if serial, ok := plainNumber(cell); ok {
				if k < len(shown) {
					as := row{fields: shown[k]}.at(c)
					dated[c] = !isNumber(as) && shownAsTime.MatchString(as)
				}
				if dated[c] {
					cell = serialText(serial, from1904)
				}
			}
			writeCell(&text, cell, c == right-1)
		}
	}
	return &text, nil
}

func writeCell(text *bytes.Buffer, cell string, last bool) {
	if strings.ContainsAny(cell, "\",\r\n") {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	text.WriteString(cell)
	if last {
		text.WriteByte('\n')
	} else {
		text.WriteByte(',')
	}
}

// serialText writes a spreadsheet's date, or its time of day if it is below 1.
func serialText(serial float64, from1904 bool) string {
	const daysTo1904 = 1462
	layout := time.DateTime
	if serial < 1 {
		layout = time.TimeOnly
	} else if from1904 {
		serial += daysTo1904
	}
	return strings.TrimSuffix(time.Unix(int64(unixOfSerial(serial)), 0).UTC().Format(layout), " 00:00:00")
}
