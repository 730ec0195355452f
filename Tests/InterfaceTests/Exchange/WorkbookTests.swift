import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct WorkbookTests {
  let box = Sandbox()

  func zip(_ name: String, _ entries: [String: String]) async -> String {
    for (path, text) in entries { box.write("\(name).parts/\(path)", text) }
    await box.shell("cd '\(name).parts'; python3 -m zipfile -c '../\(name)' *")
    return "\(box.home)/\(name)"
  }

  /// Style 1 shows a day, 2 a month, and 3 a number with a word that has a "d" in it.
  func excel(_ sheets: KeyValuePairs<String, String>, texts: String = "", settings: String = "") async -> String {
    var entries = [
      "xl/sharedStrings.xml": "<sst>\(texts)</sst>",
      "xl/styles.xml": """
      <styleSheet><numFmt numFmtId="164" formatCode="mmm yyyy"/><numFmt numFmtId="165" formatCode="0.0 &quot;dots&quot;"/>
      <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>
      """,
    ]
    var (tabs, links) = ("", "")
    for (index, (name, rows)) in sheets.enumerated() {
      tabs += #"<sheet name="\#(name)" r:id="r\#(index)"/>"#
      links += #"<Relationship Id="r\#(index)" Target="worksheets/\#(index).xml"/>"#
      entries["xl/worksheets/\(index).xml"] = "<worksheet>\(rows)</worksheet>"
    }
    entries["xl/workbook.xml"] = "<workbook><workbookPr \(settings)/>\(tabs)</workbook>"
    entries["xl/_rels/workbook.xml.rels"] = "<Relationships>\(links)</Relationships>"
    return await zip("films.xlsx", entries)
  }

  func cells(_ texts: String...) -> String { texts.map { "<c t=\"inlineStr\"><is><t>\($0)</t></is></c>" }.joined() }

  func openDocument(_ rows: String) async -> String {
    await zip("films.ods", ["content.xml": "<o:document><t:table t:name='One'>\(rows)</t:table></o:document>"])
  }

  @Test(arguments: [("", 0), (#"date1904="1""#, 1462)])
  func `an Excel workbook gives its titles, numbers and dates`(settings: String, shift: Int) async {
    let path = await excel(
      [
        "Sheet1": """
        <row r="1">\(cells("My films"))</row><row r="3">\(cells("Title", "Year", "Rating", "Watched on", "Notes"))</row>
        <row r="4"><c r="A4" t="s"><v>0</v></c><c r="C4" s="3"><f>9/2</f><v>4.5</v></c><c s="1"><v>\(39569 - shift).5</v></c></row>
        <row r="5"><c><v>1917</v></c><c><v>2.019E3</v></c><c r="D5" s="2"><v>\(43831 - shift)</v></c>\(cells("a_x000D_\nb"))</row>
        <row r="9">\(cells("Alien", "", "", "soon"))</row>
        """, "Sheet2": "",
      ], texts: "<si><r><t>He</t></r><r><t>at</t></r><rPh><t>ヒート</t></rPh></si>", settings: settings)
    #expect(await box.ok("import", path, "--json").object.warnings.contains("line 9: “soon” is no date"))
    #expect(
      await box.ok("diary").rows.map { [$0[1], $0[3], $0[5], $0[8]] } == [
        ["1917", "2020-01", "", #"a\nb"#], ["Heat", "2008-05-01", "4.5", ""],
      ])
  }

  @Test func `each of several sheets is known by its own name`() async {
    let path = await excel([
      "Watchlist": "<row>\(cells("Alien (1979)"))</row><row>\(cells("Aliens (1986)"))</row>",
      "Seen": "<row>\(cells("Film"))</row><row>\(cells("Heat"))</row>", "Costs": "<row>\(cells("Tickets", "12"))</row>",
    ])
    #expect(await box.ok("import", path).err.contains("films.xlsx/Costs"))
    #expect(await box.ids(on: "wishlist") == ["tmdb:348", "tmdb:679"])
    #expect(await box.ids(on: "seen") == ["tmdb:949"])
  }

  @Test func `a LibreOffice workbook gives its values, whatever its locale shows`() async {
    let header = ["Title", "Year", "Tags", "Rating", "Date", "Review"].map {
      "<t:table-cell><x:p>\($0)</x:p></t:table-cell>"
    }
    let path = await openDocument(
      """
      <t:table-row>\(header.joined())<t:table-cell t:number-columns-repeated="16000"/></t:table-row>
      <t:table-row t:number-rows-repeated="2">
        <t:table-cell><o:annotation><x:p>Lent</x:p></o:annotation><x:p>Heat</x:p></t:table-cell>
        <t:table-cell t:number-columns-repeated="2"/><t:table-cell o:value="4.5"><x:p>4,50 €</x:p></t:table-cell>
        <t:table-cell o:date-value="2008-05-01T20:00:00"><x:p>01/05/08</x:p></t:table-cell>
        <t:table-cell><x:p>a<x:s x:c="2"/>b</x:p><x:p>c</x:p></t:table-cell>
      </t:table-row><t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>
      """)
    await box.ok("import", path)
    let viewing = ["Heat", "2008-05-01", "4.5", #"a  b\nc"#]
    #expect(await box.ok("diary").rows.map { [$0[1], $0[3], $0[5], $0[8]] } == [viewing, viewing])
  }

  @Test(arguments: [
    ("<t:table-row>", "damaged"),
    (String(repeating: "<a>", count: 40) + String(repeating: "</a>", count: 40), "32 levels"),
    ("<t:table-row><t:table-cell o:value='1' t:number-columns-repeated='9999'/></t:table-row>", "1,000 columns"),
    ("<t:table-row t:number-rows-repeated='999999'><t:table-cell o:value='1'/></t:table-row>", "120,000 rows"),
    ("<t:table-row><t:table-cell><x:p><x:s x:c='99999999'/></x:p></t:table-cell></t:table-row>", "1 MB"), ("", "empty"),
  ])
  func `a workbook that is damaged or past a limit is refused`(rows: String, cause: String) async {
    let output = await box.run("import", await openDocument(rows))
    #expect(output.code == 1 && output.err.contains(cause), "\(output.err)")
  }

  @Test func `entities are never expanded, and Excel's old format is named`() async {
    let sly = await zip("sly.ods", ["content.xml": "<!DOCTYPE a [<!ENTITY b 'Heat'>]><a>&b;</a>"])
    #expect(await box.run("import", sly).err.contains("damaged"))
    #expect(await box.run("import", box.write("old.xls", [0xd0, 0xcf, 0x11, 0xe0, 0])).err.contains("old format"))
  }
}
