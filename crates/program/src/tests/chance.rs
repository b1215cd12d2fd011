//! The seed decides every random number, apart from those that a program fixes itself.

use super::*;

/// Each line of output must be one toss of a coin from another source, and the last a fixed number.
fn assert_seeded(mut built: Built, sources: usize, fixed: &str) {
    built.always(1, &[]);
    let runs: Vec<String> =
        (0..32).map(|seed| built.talk(Launch { warm: true, seed }, &[])).collect();
    let tosses =
        |at: usize| runs.iter().map(|run| run.lines().nth(at).unwrap()).collect::<String>();
    let all: Vec<String> = (0..sources).map(tosses).collect();
    for (at, tosses) in all.iter().enumerate() {
        let (heads, tails) = (tosses.matches('1').count(), tosses.matches('0').count());
        assert!(heads + tails == 32 && heads.min(tails) >= 6, "source {at}: {tosses}");
        assert!(!all[..at].contains(tosses), "source {at} repeats another");
    }
    assert_eq!(tosses(sources), fixed.repeat(32));
}

#[test]
fn python_is_seeded() {
    let text = "import os, random, secrets, time
from datetime import datetime
from random import randint
print(randint(0, 1))
for seed in None, time.time(), int(time.time()), datetime.now().microsecond, datetime.now():
    random.seed(seed); print(randint(0, 1))
for dice in random.Random(), random.Random(), random.SystemRandom(): print(dice.randrange(2))
print(secrets.randbelow(2), os.urandom(1)[0] % 2, int(time.time()) % 2, sep='\\n')
random.seed(42); print(randint(1, 100))";
    python(text).into_iter().for_each(|built| assert_seeded(built, 12, "82"));
}

#[test]
fn java_is_seeded() {
    let main = "java.util.function.Supplier<Random> make = Random::new;
        Random[] all = { new Random(), new Random(), make.get(), new Own(),
            new Random(System.currentTimeMillis()), new Random(System.nanoTime()),
            new Random(new Date().getTime()), new java.security.SecureRandom() };
        for (Random dice : all) say(dice.nextInt(2));
        say((int) (Math.random() * 2));
        say(ThreadLocalRandom.current().nextInt(0, 2));
        say(new SplittableRandom().nextInt(2));
        List<Integer> coin = Arrays.asList(0, 1); Collections.shuffle(coin); say(coin.get(0));
        say(new Random(42).nextInt());";
    let built = java(main, "static class Own extends Random {}");
    built.into_iter().for_each(|built| assert_seeded(built, 12, "-1170105035"));
}

#[test]
fn c_and_cpp_are_seeded() {
    let text = "#include <chrono>\n#include <cstdlib>\n#include <ctime>\n#include <iostream>\n#include <random>
        int main() {
            srand(time(0));
            std::random_device device;
            std::mt19937 timed(std::chrono::steady_clock::now().time_since_epoch().count());
            std::cout << rand() % 2 << '\\n' << device() % 2 << '\\n' << timed() % 2 << '\\n';
            std::cout << std::mt19937()() << '\\n';
        }";
    build(&[("game.cpp", text)])
        .into_iter()
        .for_each(|built| assert_seeded(built, 3, "3499211612"));
}

#[test]
fn a_c_program_that_never_seeds_keeps_its_sequence() {
    let text = "#include <stdio.h>\n#include <stdlib.h>\nint main() { printf(\"%d\", rand()); }";
    let Some(built) = build(&[("game.c", text)]) else { return };
    let [first, second] = [1, 2].map(|seed| built.talk(Launch { warm: true, seed }, &[]));
    assert_eq!(first, second);
}
