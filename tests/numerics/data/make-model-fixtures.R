#!/usr/bin/env Rscript
# Writes contrasts.csv and checks.csv: stored draws, and what R makes of them. Run in this folder.
suppressMessages(library(loo))
set.seed(1)
write_case <- function(file, header, name, numbers)
  writeLines(c(header, paste(c(name, formatC(numbers, digits = 12, format = "g", width = 1)), collapse = ",")), file)

# Factors a and b, with 2 and 3 levels; the cells' draws are cell[, b, a].
n <- 300
cell <- array(round(rnorm(6 * n, rep(c(0, 0.1, 0.5, 0.2, 0.1, 1.5), each = n), 0.15), 4) + 1e-5 * (1:6)^2 / 7, c(n, 3, 2))
cell[] <- as.numeric(formatC(cell, digits = 7, format = "g"))
pairs <- list(c(1, 2), c(1, 3), c(2, 3))
contrasts <- c(
  list(rowMeans(cell[, , 2]) - rowMeans(cell[, , 1])),
  lapply(pairs, function(p) rowMeans(cell[, p[2], ]) - rowMeans(cell[, p[1], ])),
  lapply(1:3, function(b) cell[, b, 2] - cell[, b, 1]),
  unlist(lapply(1:2, function(a) lapply(pairs, function(p) cell[, p[2], a] - cell[, p[1], a])), recursive = FALSE),
  lapply(pairs, function(p) (cell[, p[2], 2] - cell[, p[1], 2]) - (cell[, p[2], 1] - cell[, p[1], 1])))
write_case("contrasts.csv", "case,draws by cell,then mean lower upper direction and share within 0.1234567 by contrast", "two-by-three",
  c(cell, sapply(contrasts, function(d) c(mean(d), quantile(d, c(0.025, 0.975)), max(mean(d > 0), mean(d < 0)), mean(abs(d) < 0.1234567)))))

# copy-ar-mixture, for 2 writers at 4 positions. The draws are made up, and some are repeated.
n <- 150
y <- c(180, 95, 640, 130, 210, 2400, 150, 88); writer <- rep(1:2, each = 4); item <- rep(1:4, 2)
lag <- ifelse(item == 1, 0, log(c(1, head(y, -1))))
around <- function(mean, sd) round(rnorm(n, mean, sd), 3)[c(1:(n - 20), 1:20)]
several <- function(k, mean, sd) sapply(1:k, function(i) around(mean, sd))
p <- list(beta = around(4.6, 0.1), delta = around(1.2, 0.2), phi = around(0.1, 0.02), sigma = around(0.55, 0.04),
          sd_alpha = around(0.8, 0.2), sd_writer = around(0.3, 0.05), sd_phi = around(0.05, 0.01), sd_item = around(0.2, 0.04))
diff <- around(0.2, 0.03)
p <- c(p, list(fluent = p$sigma - diff, slow = p$sigma + diff, theta = around(0.3, 0.05), u = several(2, 0, 0.1),
               logit = several(2, -0.8, 0.5), own_phi = several(2, 0.1, 0.02), w = several(4, 0, 0.1)))
by_row <- function(f) sapply(seq_along(y), function(i)
  f(y[i], p$beta + p$u[, writer[i]] + p$w[, item[i]] + p$own_phi[, writer[i]] * lag[i], plogis(p$logit[, writer[i]])))
slow <- by_row(function(y, mu, theta) theta * dlnorm(y, mu + p$delta, p$slow))
whole <- slow + by_row(function(y, mu, theta) (1 - theta) * dlnorm(y, mu, p$fluent))
below <- by_row(function(y, mu, theta) (1 - theta) * plnorm(y, mu, p$fluent) + theta * plnorm(y, mu + p$delta, p$slow))
pit <- colSums(below * weights(suppressWarnings(psis(-log(whole), r_eff = rep(1, 8))), log = FALSE))

# Kallioinen et al. (2023): the gradient of the cumulative Jensen-Shannon distance.
cjs <- function(x, w) {
  o <- order(x); width <- diff(x[o]); P <- head(seq_along(x) / length(x), -1); Q <- head(cumsum(w[o] / sum(w)), -1)
  one_way <- function(P, Q) sum(width * P * log2(P / ((P + Q) / 2))) + sum(width * (Q - P)) / (2 * log(2))
  sqrt((one_way(P, Q) + one_way(Q, P)) / sum(width * (P + Q)))
}
sensitivity <- function(x, part)
  sum(sapply(c(1 / 1.01, 1.01), function(power) { w <- exp((power - 1) * part); max(cjs(x, w), cjs(-x, w)) })) / (2 * log2(1.01))
log_prior <- with(p, dnorm(beta, 5, sqrt(5), TRUE) + dnorm(delta, log = TRUE) + dnorm(qlogis(theta), log = TRUE) +
  dnorm(phi, log = TRUE) + dcauchy(sigma, 0, 2.5, TRUE) + dnorm(diff, log = TRUE) + dnorm(sd_writer, 0, 2.5, TRUE) +
  dcauchy(sd_alpha, log = TRUE) + dcauchy(sd_phi, log = TRUE) + dnorm(sd_item, 0, 2.5, TRUE))
write_case("checks.csv", "case,intervals,hesitation probabilities,LOO-PIT,sensitivity of delta to prior and likelihood,its first 5 autocorrelations,draws by value",
  "copy-ar-mixture", c(y, colMeans(slow / whole), pit, sensitivity(p$delta, log_prior), sensitivity(p$delta, rowSums(log(whole))),
                       acf(p$delta, 4, plot = FALSE)$acf, unlist(p)))
