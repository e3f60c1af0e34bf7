//! A picture of a day's adventure.

use affray_fight::odds::day::Forecast;
use affray_gate::output::chance;
use affray_gate::output::plot::{LEFT, Page, SPAN};
use affray_gate::output::svg::{INK, SERIES, Type};

use crate::report::day as words;

const GOOD: &str = SERIES[0];
const BAD: &str = SERIES[1];
const HEALTH: &str = SERIES[2];
const BACK: &str = SERIES[4];

/// The day's chances, where it ends, and who dies.
pub fn day(forecast: &Forecast) -> String {
    let mut page = Page::new(words::title(&forecast.day), &words::method(forecast));
    for (text, it, _) in words::headlines(forecast) {
        let colour = match text {
            words::DEATH | words::DEFEATED => BAD,
            words::TURNED_BACK => BACK,
            _ => GOOD,
        };
        page.bar(text, it, &chance::figure(it), colour);
    }
    page.write(44.0, Type::HEADING, "Where it goes wrong");
    stages(&mut page, forecast);
    page.write(36.0, Type::HEADING, "Who dies");
    for (member, it) in forecast.day.members().iter().zip(forecast.members()) {
        page.bar(&member.name, it.dies, &chance::figure(it.dies), BAD);
    }
    page.y += 8.0;
    page.finish(&words::small_print(&forecast.day))
}

/// A column for each stage, as tall as the chance of reaching it.
fn stages(page: &mut Page, forecast: &Forecast) {
    let back = (!forecast.day.turn_back.is_empty()).then_some(("turns back before it", BACK));
    page.legend(
        [("won", GOOD), ("the day ends here", BAD), ("hit points on arrival", HEALTH)].into_iter().chain(back),
        3,
    );
    let (height, slot) = (page.scale(1.0), SPAN / forecast.day.stages.len() as f64);
    let (width, mut health) = ((slot * 0.7).min(90.0), Vec::new());
    for (place, it) in forecast.stages().enumerate() {
        let x = LEFT + slot * (place as f64 + 0.5);
        let (won, reached) = (height(it.won.probability), height(it.reached.probability));
        page.svg.rect((x - width / 2.0, won), (width, page.y - won), GOOD);
        page.svg.rect((x - width / 2.0, reached), (width, won - reached), BAD);
        if it.turned_back.probability > 0.0 {
            let came = height(it.reached.probability + it.turned_back.probability);
            page.svg.rect((x - width / 2.0, came), (width, reached - came), BACK);
        }
        it.won.interval().inspect(|it| page.svg.line(&[(x, height(it.0)), (x, height(it.1))], INK, 1.5));
        health.extend(it.hp_on_arrival.map(|share| (x - width / 2.0 - (0.1 * slot).min(8.0), height(share))));
    }
    page.svg.line(&health, HEALTH, 2.0);
    health.into_iter().for_each(|point| page.svg.dot(point, HEALTH));
    let names: Vec<_> = forecast.day.stages.iter().map(|stage| stage.name.clone()).collect();
    page.label((LEFT, SPAN), &names, "stage");
}
