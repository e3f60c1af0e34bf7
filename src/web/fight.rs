//! The routes that only fights have.

use super::Site;

pub fn add(site: Site) -> Site {
    // site.game::<Fight>().route("/api/g/{token}/odds", get(odds))
    //
    // async fn odds(State(app): State<App>, seat: Seat) -> Reply<Json<Value>> {
    //     seat.ponder(&app, |fight: &Fight, role| Ok(json!(..))).await.map(Json)
    // }
    // async fn hit(Body(asked): Body<Asked>) -> Reply<Json<Value>>      `?` takes Problem, Faults and Refusal
    site
}
