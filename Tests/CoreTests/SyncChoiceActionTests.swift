import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct SyncChoiceActionTests {
  let space = UUID()
  let noir = UUID()

  @Test func `lists are chosen for sync once each, in order`() throws {
    let state = try MoviesState().after(
      .chooseForSync(space, true), .chooseForSync(noir, true), .chooseForSync(space, true))
    #expect(state.syncState.chosen == [space, noir])
  }

  @Test func `taking back the only choice leaves nothing stored`() throws {
    let state = try MoviesState().after(.chooseForSync(space, true), .chooseForSync(space, false))
    #expect(state == MoviesState())
  }

  @Test func `what the last sync saw of a list is dropped with its choice, and only that`() throws {
    var synced = MoviesState()
    let base = SyncState.Base(account: 7, members: [space.uuidString: [348], noir.uuidString: [679]])
    synced.syncState = SyncState(chosen: [space, noir], base: base)
    let state = try synced.after(.chooseForSync(space, false))
    #expect(state.syncState.chosen == [noir])
    #expect(state.syncState.base?.members == [noir.uuidString: [679]])
  }
}
