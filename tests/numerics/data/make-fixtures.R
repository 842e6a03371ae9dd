# Writes diagnostics.csv and psis.csv into the current folder: seeded draws, and what R makes of
# them. The stored files come from posterior 1.6.1 and loo 2.9.0.
#
# A line is one case: its name, the expected values that the header names, and then its draws.
suppressMessages({ library(posterior); library(loo) })
set.seed(1)

write_cases <- function(path, header, cases, expect) {
  lines <- vapply(names(cases), function(name) {
    draws <- signif(cases[[name]], 5)
    expected <- suppressWarnings(expect(draws))
    expected[is.na(expected)] <- NaN
    paste(c(name, sprintf("%.12g", c(expected, draws))), collapse = ",")
  }, "")
  writeLines(c(header, lines), path)
}

chains <- function(n_draws, n_chains, phi = 0) {
  replicate(n_chains, as.numeric(stats::filter(rnorm(n_draws), phi, "recursive")))
}

# The posterior package has no E-BFMI; this is the estimator of rstan::get_bfmi.
ebfmi <- function(energy) sum(diff(energy)^2) / length(energy) / var(energy)

write_cases("diagnostics.csv",
  "case,n_chains,mean,sd,lower,median,upper,mcse_mean,rhat,ess_bulk,ess_tail,ebfmi,draws",
  list(
    "independent" = chains(100, 4),
    "sticky" = chains(200, 4, 0.9),
    "antithetic" = chains(100, 4, -0.8),
    "odd-length" = chains(101, 3, 0.5),
    "one-chain" = chains(256, 1, 0.4),
    "heavy-tails" = chains(100, 4, 0.3) / chains(100, 4),
    "one-chain-shifted" = sweep(chains(100, 4), 2, c(0, 0, 0, 2)),
    "one-chain-wider" = sweep(chains(100, 4), 2, c(1, 1, 1, 4), "*"),
    "ties" = round(2 * chains(100, 4, 0.5)),
    "twelve-draws" = chains(12, 4, 0.5),
    "eight-draws" = chains(8, 4),
    "four-draws" = chains(4, 4),
    "constant" = matrix(3, 20, 2)
  ),
  function(x) c(ncol(x), mean(x), sd(x), quantile(x, c(0.025, 0.5, 0.975)), mcse_mean(x), rhat(x),
                ess_bulk(x), ess_tail(x), ebfmi(x[, 1])))

normal_row <- function(n, y, sd) dnorm(y, rnorm(n, 0, sd), log = TRUE)

write_cases("psis.csv", "case,elpd,p_loo,pareto_k,log_likelihoods",
  list(
    "default-length" = normal_row(4000, 2, 0.3),
    "typical-row" = normal_row(400, 0.5, 0.1),
    "odd-length" = normal_row(333, 1, 0.3),
    "influential-row" = normal_row(400, 4, 0.7),
    "outlier" = normal_row(400, 30, 0.5),
    "wild-outlier" = normal_row(400, 100, 1),
    "bounded-ratios" = -runif(400),
    "repeated-draws" = rep(normal_row(200, 2, 0.3), each = 2),
    # Every 16th draw is extreme, which misleads a threshold taken from a regular sample.
    "periodic" = normal_row(640, 1, 0.3) - 2 * (seq_len(640) %% 16 == 1),
    "shortest-tail" = normal_row(25, 1, 0.3),
    "too-few-draws" = normal_row(16, 1, 0.3),
    "constant" = rep(-2, 100)
  ),
  function(x) loo(matrix(x), r_eff = 1)$pointwise[1, c("elpd_loo", "p_loo", "influence_pareto_k")])
