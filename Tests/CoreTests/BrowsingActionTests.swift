import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct BrowsingActionTests {
  let director = Person(id: 1, name: "Ines Varga", department: "Directing")
  let actor = Person(id: 2, name: "Tom Okafor", department: "Acting")

  func filter(named name: String, from year: Int) -> DiscoverFilter {
    var filter = DiscoverFilter()
    filter.name = name
    filter.firstYear = year
    return filter
  }

  @Test func `following a person keeps only their name and department`() throws {
    var found = director
    found.portraitPath = "/varga.jpg"
    found.fame = 12
    found.knownFor = ["The Salt Orchard"]
    #expect(try MoviesState().after(.follow(found)).fanClub == [director.id: director])
  }

  @Test func `following a person again changes nothing`() throws {
    let state = try MoviesState().after(.follow(director))
    #expect(try state.after(.follow(Person(id: director.id, name: "I. Varga"))) == state)
  }

  @Test func `unfollowing a person leaves the others`() throws {
    let state = try MoviesState().after(.follow(director), .follow(actor), .unfollow(director.id))
    #expect(state.fanClub == [actor.id: actor])
  }

  @Test func `unfollowing a stranger changes nothing`() throws {
    let state = try MoviesState().after(.follow(director))
    #expect(try state.after(.unfollow(actor.id)) == state)
  }

  @Test func `a saved filter replaces the one of its name, whatever the case`() throws {
    let newer = filter(named: "OLD", from: 1930)
    let state = try MoviesState().after(.saveFilter(filter(named: "Old", from: 1950)), .saveFilter(newer))
    #expect(state.filters == ["old": newer])
  }

  @Test func `a filter is removed by its name in any case, and the others stay`() throws {
    let recent = filter(named: "Recent", from: 2020)
    let state = try MoviesState().after(
      .saveFilter(filter(named: "Old", from: 1950)), .saveFilter(recent),
      .removeFilter(named: " OLD "))
    #expect(state.filters == ["recent": recent])
  }

  @Test func `removing a filter that was never saved changes nothing`() throws {
    let state = try MoviesState().after(.saveFilter(filter(named: "Old", from: 1950)))
    #expect(try state.after(.removeFilter(named: "Recent")) == state)
  }
}
