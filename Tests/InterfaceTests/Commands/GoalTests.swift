import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct GoalTests {
  let box = Sandbox()

  func first(_ field: String) async -> Any? { await box.ok("goal", "--json").objects.first?[field] }

  @Test func `it counts different films, by the viewings that lie wholly in its days`() async {
    let viewings = [
      ("Heat", "2025-03-01"), ("Heat", "2025-04-30"), ("Brick", "2025-04"), ("Aliens", "2025"),
      ("Amélie", "2025-05-01"),
      ("1917", "unknown"),
    ]
    for (film, day) in viewings { await box.ok("watch", film, "--on", day) }
    await box.ok("goal", "add", "Spring", "--count", "5", "--from", "2025-03", "--to", "2025-04")
    #expect(await box.ok("goal", "show", "spring").titles == ["Heat", "Brick"])
    await box.ok("goal", "add", "Spring", "--from", "2025")
    #expect(await first("done") as? Int == 4)
  }

  @Test func `a tag counts only on a viewing in its days`() async {
    await box.ok("watch", "Heat", "--on", "2025-06-01", "--tag", "cinema")
    await box.ok("watch", "Heat", "--on", "2026-01-02")
    await box.ok("watch", "Brick", "--on", "2026-01-03", "--tag", "cinema")
    await box.ok("goal", "add", "Out", "--count", "5", "--query", "tag:cinema")
    #expect(await box.ok("goal", "show", "Out").titles == ["Brick"])
  }

  @Test func `a film is unjudged only if the missing fact could make it count`() async {
    for film in ["Heat", "The Shining"] { await box.ok("watch", film) }
    await box.ok("goal", "add", "Women", "--count", "52", "--query", "director-gender:female genre:horror")
    #expect(await box.ok("goal", "show", "Women", "--unjudged").titles == ["The Shining"])
  }

  @Test func `a bad query is refused, and sets nothing`() async {
    #expect(await box.run("goal", "add", "Bad", "--count", "1", "--query", "genre:zzz").code == 2)
    #expect(await box.ok("goal").out == "")
  }

  @Test func `its query follows a renamed list in one step, and says when the list is gone`() async {
    await box.ok("list", "add", "Noir", "Brick")
    await box.ok("goal", "add", "Dark", "--count", "1", "--query", "list:noir")
    await box.ok("list", "rename", "Noir", "Film noir")
    #expect(await first("query") as? String == "list:\"Film noir\"")
    await box.ok("undo")
    #expect(await first("query") as? String == "list:noir")
    await box.ok("list", "delete", "Noir")
    #expect(await first("state") as? String == "broken")
  }

  @Test func `watch mentions a goal only if the viewing advanced it`() async {
    await box.ok("goal", "add", "Weekly", "--count", "52")
    #expect(await box.run(["watch", "Heat", "--on", "2026-01-02"], columns: 80).err.contains("“Weekly”: 1 of 52"))
    #expect(await !box.run(["watch", "Heat"], columns: 80).err.contains("Weekly"))
  }
}
