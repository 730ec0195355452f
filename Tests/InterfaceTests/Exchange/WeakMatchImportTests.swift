import Testing

@testable import TestSupport

/// Rows whose title or id only half says which film is meant.
struct WeakMatchImportTests {
  let box = Sandbox()

  @Test func `a title with two names finds its film, unconfirmed`() async throws {
    let report = await box.importing(["seen.csv": "Title,Year\nHitze (Heat),1995"])
    #expect(try box.films() == ["Heat, seen"])
    #expect(report["unconfirmed"] as? Int == 1)
  }

  @Test func `an extra does not take its film's id`() async throws {
    await box.importing(["seen.csv": "Title,Year\nHeat (Behind the Scenes),1995"])
    #expect(try box.films() == ["local Heat (Behind the Scenes) (1995), seen"])
  }

  @Test func `a series does not become the film that has its number`() async throws {
    await box.importing(["seen.csv": "Title,Year,tmdb_id\nThe Harbour Years,2014,949"])
    #expect(try box.films() == ["local The Harbour Years (2014), seen"])
  }

  @Test func `an id with a translated title and the right year is its film`() async throws {
    await box.importing(["seen.csv": "Title,Year,tmdb_id\nHitze,1995,949"])
    #expect(try box.films() == ["Heat, seen"])
  }
}
