// Asks LLVM's own subtarget and type-legalization code for the answers that tdgen must give.
// docs/conformance.md lists the commands.
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <chrono>
#include <iostream>

using namespace llvm;

[[noreturn]] static void fail(const Twine &message) {
  errs() << "llvm-oracle: " << message << "\n";
  exit(2);
}

static std::vector<std::string> readLines() {
  std::vector<std::string> lines;
  for (std::string line; std::getline(std::cin, line);)
    lines.push_back(line);
  return lines;
}

// The fastest of several passes, in nanoseconds for each of `items`.
template <typename Pass> static double nanosEach(size_t items, Pass pass) {
  double best = 1e18;
  for (int round = 0; round < 7; ++round) {
    auto start = std::chrono::steady_clock::now();
    pass();
    std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
    best = std::min(best, took.count() / items);
  }
  return best;
}

static std::vector<StringRef> featureNames(const MCSubtargetInfo &info, const FeatureBitset &bits) {
  std::vector<StringRef> names;
  for (const SubtargetFeatureKV &feature : info.getAllProcessorFeatures())
    if (bits.test(feature.Value))
      names.push_back(feature.Key);
  return names;
}

static void printTables(const MCSubtargetInfo &info) {
  auto list = [&](const FeatureBitArray &bits) { return json::Array(featureNames(info, bits.getAsBitset())); };
  json::Object features, cpus;
  for (const SubtargetFeatureKV &feature : info.getAllProcessorFeatures())
    features[feature.Key] = list(feature.Implies);
  for (const SubtargetSubTypeKV &cpu : info.getAllProcessorDescriptions())
    cpus[cpu.Key] = json::Object{{"features", list(cpu.Implies)}, {"tune", list(cpu.TuneImplies)}};
  outs() << json::Value(json::Object{{"features", std::move(features)}, {"cpus", std::move(cpus)}}) << "\n";
}

static void resolve(MCSubtargetInfo &info, StringRef line) {
  auto [cpu, flags] = line.split('\t');
  info.setDefaultFeatures(cpu, cpu, flags);
}

// Reads "i32", "bf16", "v3f16" or "nxv4i32".
static EVT parseType(LLVMContext &context, StringRef name) {
  StringRef rest = name;
  bool scalable = rest.consume_front("nx");
  unsigned lanes = 0, bits = 0;
  if (rest.consume_front("v") && rest.consumeInteger(10, lanes))
    fail("not a type: " + name);
  EVT element;
  if (rest == "bf16")
    element = MVT::bf16;
  else if (rest.empty() || rest.drop_front().getAsInteger(10, bits))
    fail("not a type: " + name);
  else
    element = rest[0] == 'i' ? EVT::getIntegerVT(context, bits) : EVT::getFloatingPointVT(bits);
  return lanes ? EVT::getVectorVT(context, element, lanes, scalable) : element;
}

static StringRef actionName(TargetLowering::LegalizeTypeAction action) {
  switch (action) {
  case TargetLowering::TypeLegal: return "legal";
  case TargetLowering::TypePromoteInteger: return "promote-integer";
  case TargetLowering::TypeExpandInteger: return "expand-integer";
  case TargetLowering::TypeSoftenFloat: return "soften-float";
  case TargetLowering::TypeExpandFloat: return "expand-float";
  case TargetLowering::TypeScalarizeVector: return "scalarize-vector";
  case TargetLowering::TypeSplitVector: return "split-vector";
  case TargetLowering::TypeWidenVector: return "widen-vector";
  case TargetLowering::TypePromoteFloat: return "promote-float";
  case TargetLowering::TypeSoftPromoteHalf: return "soft-promote-half";
  case TargetLowering::TypeScalarizeScalableVector: return "scalarize-scalable-vector";
  }
  fail("unknown type action");
}

// LLVM aborts or hangs when asked for the registers of a scalable type that never becomes legal.
static bool reachesLegalType(const TargetLowering &lowering, LLVMContext &context, EVT type) {
  for (int step = 0; step < 64; ++step) {
    auto [action, next] = lowering.getTypeConversion(context, type);
    if (action == TargetLowering::TypeLegal)
      return true;
    if (action == TargetLowering::TypeScalarizeScalableVector)
      return false;
    type = next;
  }
  return false;
}

static void printType(const TargetLowering &lowering, LLVMContext &context, EVT type) {
  auto [action, next] = lowering.getTypeConversion(context, type);
  outs() << type.getEVTString() << '\t' << actionName(action) << '\t'
         << (action == TargetLowering::TypeScalarizeScalableVector ? "-" : next.getEVTString()) << '\t';
  if (reachesLegalType(lowering, context, type))
    outs() << lowering.getNumRegisters(context, type) << '\t'
           << EVT(lowering.getRegisterType(context, type)).getEVTString() << '\n';
  else
    outs() << "-\t-\n";
}

static void queryTypes(const Target &target, const Triple &triple, StringRef cpu, StringRef flags, bool bench) {
  LLVMContext context;
  Module module("oracle", context);
  Function *function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                        Function::ExternalLinkage, "f", module);
  std::unique_ptr<TargetMachine> machine(target.createTargetMachine(triple, cpu, flags, {}, std::nullopt));
  const TargetSubtargetInfo &subtarget = *machine->getSubtargetImpl(*function);
  const TargetLowering &lowering = *subtarget.getTargetLowering();
  std::vector<EVT> types;
  for (const std::string &line : readLines())
    types.push_back(parseType(context, line));
  if (!bench) {
    outs() << join(featureNames(subtarget, subtarget.getFeatureBits()), ",") << "\n";
    for (EVT type : types)
      printType(lowering, context, type);
    return;
  }
  volatile unsigned sink = 0;
  double query = nanosEach(types.size() * 1000, [&] {
    for (int repeat = 0; repeat < 1000; ++repeat)
      for (EVT type : types)
        sink = sink + lowering.getTypeConversion(context, type).first;
  });
  // A machine caches its subtargets by feature string, so each pass makes a new machine.
  double build = nanosEach(1, [&] {
    std::unique_ptr<TargetMachine> fresh(target.createTargetMachine(triple, cpu, flags, {}, std::nullopt));
    sink = sink + (fresh->getSubtargetImpl(*function) != nullptr);
  });
  outs() << format("%.1f ns a query, %.0f ns a machine and subtarget\n", query, build);
}

int main(int argc, char **argv) {
  if (argc < 3)
    fail("usage: llvm-oracle tables|resolve|bench-resolve TRIPLE, or types|bench-types TRIPLE CPU FEATURES");
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  StringRef command = argv[1];
  Triple triple(argv[2]);
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  if (!target)
    fail(error);
  std::unique_ptr<MCSubtargetInfo> info(target->createMCSubtargetInfo(triple, "", ""));

  if (command == "tables") {
    printTables(*info);
  } else if (command == "resolve") {
    for (const std::string &line : readLines()) {
      resolve(*info, line);
      outs() << join(featureNames(*info, info->getFeatureBits()), ",") << "\n";
    }
  } else if (command == "bench-resolve") {
    std::vector<std::string> lines = readLines();
    outs() << format("%.0f ns a string\n", nanosEach(lines.size(), [&] {
      for (const std::string &line : lines)
        resolve(*info, line);
    }));
  } else if ((command == "types" || command == "bench-types") && argc == 5) {
    queryTypes(*target, triple, argv[3], argv[4], command == "bench-types");
  } else {
    fail("unknown command or missing argument: " + command);
  }
}
