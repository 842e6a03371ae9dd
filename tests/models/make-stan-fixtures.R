#!/usr/bin/env Rscript
# Simulates data/copy.csv, and writes Stan's summaries of three models of it to data/stan.csv.
#   make-stan-fixtures.R PROGRAM      (family.stan, compiled by CmdStan; run in this folder)
suppressMessages({ library(data.table); library(posterior) })
program <- commandArgs(TRUE)[1]

set.seed(1)
d <- CJ(writer = sprintf("w%02d", 1:24), task = c("easy", "hard"), position = 1:16)
d[, bigram := sample(sprintf("b%02d", 1:12), .N, TRUE)][, frequency := round(runif(.N, 0, 40))]
i <- as.integer(factor(d$writer)); k <- as.integer(factor(d$task)); g <- (k - 1) * 24 + i
slow <- runif(nrow(d)) < plogis(c(-1, 0)[k] + rnorm(48, 0, 0.7)[g])
x <- c(4.3, 4.6)[k] + rnorm(24, 0, 0.2)[i] + rnorm(16, 0, 0.15)[d$position] +
  rnorm(12, 0, 0.15)[factor(d$bigram)] - 0.005 * d$frequency +
  slow * c(1.2, 1.5)[k] * exp(rnorm(48, 0, 0.3))[g] + rnorm(nrow(d), 0, ifelse(slow, 0.5, 0.2))
for (n in seq_along(x)) x[n] <- x[n] + 0.12 * if (d$position[n] == 1) 5.5 else x[n - 1]
d$iki <- round(exp(x))
fwrite(d, "data/copy.csv")

fit <- function(case, item, by, has_lag, own_theta) {
  cell <- if (by) k else rep(1L, nrow(d))
  lag <- d[, shift(log(iki)), by = .(writer, task)]$V1
  covariates <- matrix(0, nrow(d), 0); scales <- numeric()
  if (has_lag) {
    covariates <- cbind(is.na(lag), d$frequency - mean(d$frequency))
    scales <- c(1, 1 / sd(d$frequency))
  }
  lag[is.na(lag)] <- mean(lag, na.rm = TRUE)
  item <- as.integer(factor(d[[item]]))
  data <- list(N = nrow(d), W = 24, J = max(item), K = max(cell), C = ncol(covariates), has_lag = has_lag,
               own_theta = own_theta, own_delta = 1, writer = i, item = item, cell = cell, y = d$iki, lag = lag,
               covariates = covariates, coefficient_sd = I(scales))
  folder <- tempfile(); dir.create(folder)
  jsonlite::write_json(data, file.path(folder, "d.json"), auto_unbox = TRUE, digits = NA)
  chains <- lapply(1:2, function(chain) {
    system(sprintf("%s sample num_warmup=500 num_samples=1500 adapt delta=0.9 id=%d init=0.5 random seed=1 data file=%s/d.json output file=%s/out.csv",
                   program, chain, folder, folder), ignore.stdout = TRUE, ignore.stderr = TRUE)
    fread(cmd = sprintf("grep -v '^#' %s/out.csv", folder))
  })
  draws <- rbindlist(chains)
  message(case, ": ", sum(draws$divergent__), " divergences")
  kept <- grep("^(b|beta|delta|theta|phi|sigma|sigma_fluent|sigma_disfluent|sd_[a-z]+)(\\.[0-9]+)?$", names(draws), value = TRUE)
  rbindlist(lapply(kept, function(name) {
    part <- strsplit(name, ".", fixed = TRUE)[[1]]; index <- as.integer(part[2]); m <- matrix(draws[[name]], ncol = 2)
    label <- if (part[1] == "b") c("first", "b[frequency]")[index]
             else if (by && !grepl("^sd_|^phi", name)) sprintf("%s[%s]", part[1], c("easy", "hard")[index]) else part[1]
    data.table(case, parameter = label, mean = signif(mean(m), 5), sd = signif(sd(m), 5),
               mcse_mean = signif(mcse_mean(m), 3), rhat = round(rhat(m), 3))
  }))
}
fwrite(rbind(fit("copy-mixture-slowdown", "position", FALSE, 0, 0), fit("copy-mixture-both", "position", TRUE, 0, 1),
             fit("custom", "bigram", TRUE, 1, 1)), "data/stan.csv")
