import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct OlderExportTests {
  let box = Sandbox(token: nil)

  func export(_ numbers: Range<Int>, madeOn day: String) -> String {
    let rows = numbers.map { ",Film \($0),2000,https://boxd.it/\($0),4,,Text \($0),,2020-01-01\n" }.joined()
    box.write("me-\(day)-12-00-utc/diary.csv", diaryHeader + rows.replacing(/,Text \d+/, with: ""))
    return Files.folder(of: box.write("me-\(day)-12-00-utc/reviews.csv", reviewsHeader + rows))
  }

  @Test func `what a newer export removed comes back only with --prefer theirs`() async throws {
    let first = export(0..<150, madeOn: "2026-01-01")
    await box.ok("import", first)
    let whole = try box.films()
    await box.ok("import", export(0..<100, madeOn: "2026-02-01"), "--yes")
    #expect(try box.state().viewingCount == 100)

    let said = await box.ok("import", first).err
    #expect(said.contains("A newer export has since removed") && said.contains("--prefer theirs"))
    #expect(try box.state().viewingCount == 100)

    await box.ok("import", first, "--prefer", "theirs")
    #expect(try box.films() == whole)
  }
}
