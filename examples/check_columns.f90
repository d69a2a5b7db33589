! Checks two arrays against a requirement from Fortran, through the C API and with no C code.
!
!   gfortran check_columns.f90 $(pkg-config --libs warrant) && ./a.out
program check_columns
   use, intrinsic :: iso_c_binding
   implicit none

   integer(c_int32_t), parameter :: ok = 0, fretish = 0, float64 = 0, bool = 2, failed = 0

   type, bind(c) :: warrant_column
      type(c_ptr) :: name, values
      integer(c_int32_t) :: element, reserved = 0
      integer(c_ptrdiff_t) :: stride = 0
      type(c_ptr) :: missing = c_null_ptr
      integer(c_ptrdiff_t) :: missing_stride = 0
      real(c_double) :: tick = 0
      integer(c_int64_t) :: origin = 0
   end type

   type, bind(c) :: warrant_finding
      type(c_ptr) :: requirement, component, trace, explanation
      integer(c_int32_t) :: verdict, is_checked
      integer(c_int64_t) :: step, trigger_step
      real(c_double) :: time, margin
   end type

   interface
      integer(c_int32_t) function warrant_specification_from_text(text, notation, out, error) bind(c)
         import
         character(kind=c_char), intent(in) :: text(*)
         integer(c_int32_t), value :: notation
         type(c_ptr), intent(out) :: out, error
      end function

      integer(c_int32_t) function warrant_specification_check_columns(specification, columns, column_count, steps, &
         options, out, error) bind(c)
         import
         type(c_ptr), value :: specification, options
         type(warrant_column), intent(in) :: columns(*)
         integer(c_size_t), value :: column_count, steps
         type(c_ptr), intent(out) :: out, error
      end function

      type(c_ptr) function warrant_findings_at(findings, index) bind(c)
         import
         type(c_ptr), value :: findings
         integer(c_size_t), value :: index
      end function

      type(c_ptr) function warrant_error_message(error) bind(c)
         import
         type(c_ptr), value :: error
      end function

      subroutine warrant_findings_free(findings) bind(c)
         import
         type(c_ptr), value :: findings
      end subroutine

      subroutine warrant_specification_free(specification) bind(c)
         import
         type(c_ptr), value :: specification
      end subroutine

      subroutine puts(text) bind(c)
         import
         type(c_ptr), value :: text
      end subroutine
   end interface

   character(*, c_char), parameter :: requirement = 'upon low the pump shall within 2 ticks satisfy flow > 3'
   character(8, c_char), target :: names(2) = [character(8) :: 'low'//c_null_char, 'flow'//c_null_char]
   logical(c_bool), target :: low(5) = [.false., .true., .true., .true., .false.]
   real(c_double), target :: flow(5) = [0.0d0, 1.0d0, 2.0d0, 2.5d0, 4.0d0]
   type(warrant_column) :: columns(2)
   type(warrant_finding), pointer :: finding
   type(c_ptr) :: specification, findings, error

   columns(1) = warrant_column(c_loc(names(1)), c_loc(low), bool)
   columns(2) = warrant_column(c_loc(names(2)), c_loc(flow), float64)
   call require(warrant_specification_from_text(requirement//c_null_char, fretish, specification, error))
   call require(warrant_specification_check_columns(specification, columns, size(columns, kind=c_size_t), &
      size(flow, kind=c_size_t), c_null_ptr, findings, error))

   call c_f_pointer(warrant_findings_at(findings, 0_c_size_t), finding)
   if (finding%verdict == failed) print '(a, i0, a, f4.1)', 'failed at step ', finding%step, ', margin ', finding%margin
   call warrant_findings_free(findings)
   call warrant_specification_free(specification)

contains

   subroutine require(status)
      integer(c_int32_t), intent(in) :: status
      if (status == ok) return
      call puts(warrant_error_message(error))
      error stop 2
   end subroutine
end program
